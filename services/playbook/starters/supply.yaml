# A starter for supply contracts, from the buyer's side. Change it to suit your own positions.
covers: supply or manufacturing or purchase agreements
rules:
  - rule: term at most three years
  - rule: liability is capped
    severity: high
    wording: Neither party's total liability under this Agreement shall exceed the fees paid in the twelve months before the claim.
  - rule: can be terminated for convenience
    wording: The Buyer may terminate this Agreement for any reason on ninety days' written notice.
  - rule: no exclusivity
    severity: high
  - rule: no minimum commitment
    severity: high
    wording: Forecasts are estimates only. The Buyer is not obliged to buy any quantity.
  - rule: notice period at most 90 days or does not renew automatically
  - rule: has audit rights
    severity: low
    wording: The Buyer may audit the Supplier's records and premises once a year, on reasonable notice.
  - rule: requires insurance
    severity: low
  - rule: has a force majeure clause
    severity: low
  - rule: has a governing law
