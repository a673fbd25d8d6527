covers: supply agreements
rules:
  - term at most three years
  - rule: liability cap at least £200,000
    severity: high
  - rule: no exclusivity
    severity: high
