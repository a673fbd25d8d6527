about: Commercial contracts, licences and terms of service.
extends: general

signs: [
  agreement, hereby, herein, hereof, hereunder, hereto, whereas, the parties, either party, third party,
  third parties, terminate, termination, liability, liable, warranty, warranties, indemnify, breach, licensor,
  licensee, governed by, these terms, terms and conditions, written notice, obligations, in witness,
  applicable law, this license, this licence, this agreement, this contract, this lease, this deed, each party,
  neither party, other party, both parties, governing law, is made on, made between, entered into, shall pay, agrees to,
  the landlord, the tenant, the supplier, the buyer, the seller, signed by,
]
