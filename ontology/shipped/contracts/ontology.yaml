about: Commercial contracts, licences and terms of service.
extends: general

signs: [
  agreement, hereby, herein, hereof, hereunder, hereto, whereas, the parties, either party, third party,
  third parties, terminate, termination, liability, liable, warranty, warranties, indemnify, breach, licensor,
  licensee, governed by, these terms, terms and conditions, written notice, obligations, in witness,
  applicable law, this license, this licence,
]
