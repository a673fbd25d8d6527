# A few supply agreements, with an amendment, a playbook and examples of a provision that is not shipped.
agreement: |
  SUPPLY AGREEMENT

  This Supply Agreement is made on {date} between {supplier} (the "Supplier") and Example Kitchens Limited (the "Buyer").

  {mark}

  1. Supply. The Supplier shall sell and deliver the {goods} that the Buyer orders in writing.

  2. Payment. The Buyer shall pay each undisputed invoice within {days} days after receiving it.

  3. Term. This Agreement has a term of {years} years from the date on which it is made.

  4. Limitation of Liability. The total liability of each party under this Agreement shall not exceed {cap}.

  5. {clause}

  6. Governing Law. This Agreement is governed by the laws of {law}.

  Signed for the Supplier: ____________

  Signed for the Buyer: ____________
agreements:
  flour.txt:
    {supplier: Sample Mills Limited, goods: flour, date: 3 February 2025, days: 30, years: two, cap: "£100,000", law: England and Wales,
     clause: "Recall. If any goods must be recalled, the Supplier shall collect them and pay all the costs of the recall."}
  cartons.txt:
    {supplier: Specimen Packaging Limited, goods: cartons, date: 12 May 2025, days: 45, years: five, cap: "£250,000", law: England and Wales,
     clause: "Exclusivity. The Supplier is the exclusive supplier of cartons to the Buyer, and the Buyer shall not purchase cartons from any third party."}
  dairy.txt:
    {supplier: Model Dairies Limited, goods: milk and butter, date: 1 September 2025, days: 30, years: three, cap: "£500,000", law: Scotland,
     clause: "Unsafe Goods. The Supplier shall tell the Buyer at once of any recall of its goods, and shall bear the costs of that recall."}
amendment:
  flour-amendment.txt: |
    AMENDMENT NO. 1 TO SUPPLY AGREEMENT

    This Amendment is made on 16 March 2026 between Sample Mills Limited (the "Supplier") and Example Kitchens Limited (the "Buyer"), and amends the Supply Agreement between them dated 3 February 2025.

    {mark}

    1. In Section 4, "£100,000" is replaced with "£750,000".

    2. All other terms stay in force.
playbook: |
  covers: supply agreements
  rules:
    - term at most three years
    - rule: liability cap at least £200,000
      severity: high
    - rule: no exclusivity
      severity: high
examples:
  product_recall:
    - The Supplier shall pay all the costs of any recall of the goods.
    - If a product is recalled, the Seller shall collect it and bear the costs of the recall.
    - The Manufacturer shall notify the Buyer at once of any recall of its goods.
    - Where a regulator orders a recall, the Vendor shall carry it out at its own cost.
    - The costs of a recall of defective goods are borne by the Supplier.
