# A starter for NDAs, from the side that receives the information. Change it to suit your own positions.
covers: NDAs
rules:
  - rule: no non-solicit
    severity: high
  - rule: no non-compete
    severity: high
  - rule: confidentiality period at most five years
    wording: The duties in this Agreement end three years after the date of disclosure.
  - rule: allows sharing with employees
    severity: high
    wording: The Recipient may disclose the Confidential Information to those of its employees who need to know it for the Purpose.
  - rule: allows sharing with advisers
    wording: The Recipient may disclose the Confidential Information to its professional advisers, under a duty of confidence.
  - rule: allows independent development
    severity: high
    wording: Nothing in this Agreement restricts information that the Recipient develops without using the Confidential Information.
  - rule: allows information obtained from a third party
    wording: Confidential Information excludes what the Recipient lawfully receives from a third party without a duty of confidence.
  - rule: allows retaining a copy
    severity: low
    wording: The Recipient may keep one copy of the Confidential Information for its legal records, and any routine backups.
  - rule: has a governing law
    severity: low
