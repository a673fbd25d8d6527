relations:
  pay: {domain: [actor], range: [payment, invoice, loss, claim, actor], phrases: [paid, remit]}
  reimburse: {domain: [actor], range: [payment, actor], phrases: [refund, repay, repaid]}
  charge: {domain: [actor], range: [payment, actor], phrases: [invoice, bill]}
  withhold: {domain: [actor], range: [payment, consent], phrases: [withheld, deduct, set off, offset]}
  grant: {domain: [actor], range: [right, consent]}
  sublicense: {domain: [actor], range: [right, asset, agreement], phrases: [sublicence, sub-license, sub-licence]}
  assign: {domain: [actor], range: [agreement, right, obligation, asset], phrases: [transfer, novate, assignable, transferable]}
  subcontract: {domain: [actor], range: [obligation, activity, agreement], phrases: [delegate, sub-contract]}
  appoint: {domain: [actor], range: [actor], phrases: [engage, designate]}
  own: {domain: [actor], range: [asset, right], phrases: [retain]}
  use: {domain: [actor], range: [asset, activity, best efforts, reasonable efforts, document], phrases: [utilize]}
  copy: {domain: [actor], range: [asset, document], phrases: [reproduce]}
  modify: {domain: [actor], range: [asset, document, payment], phrases: [alter, adapt, amend, change, vary]}
  disclose: {domain: [actor], range: [asset, document], phrases: [divulge, reveal, share]}
  protect: {domain: [actor], range: [asset, right], phrases: [safeguard]}
  collect: {domain: [actor], range: [information, payment]}
  delete: {domain: [actor], range: [asset, document], phrases: [destroy, erase, remove]}
  return: {domain: [actor], range: [asset, document, payment]}
  provide: {domain: [actor], range: [activity, asset, document], phrases: [supply, furnish, give, given, submit, send, sent]}
  deliver: {domain: [actor], range: [asset, document], phrases: [ship]}
  perform: {domain: [actor], range: [activity, obligation], phrases: [carry out, render, conduct]}
  manufacture: {domain: [actor], range: [asset], phrases: [produce]}
  develop: {domain: [actor], range: [asset, document], phrases: [create, design]}
  sell: {domain: [actor], range: [asset, service], phrases: [sold, resell, resold]}
  buy: {domain: [actor], range: [asset, service, insurance], phrases: [bought, purchase, order]}
  distribute: {domain: [actor], range: [asset, document], phrases: [redistribute]}
  promote: {domain: [actor], range: [asset, service], phrases: [market, advertise]}
  maintain: {domain: [actor], range: [insurance, document, asset, security measures], phrases: [keep, kept, carry]}
  inspect: {domain: [actor], range: [document, asset], phrases: [audit, examine]}
  accept: {domain: [actor], range: [asset, document, claim, liability], phrases: [approve]}
  reject: {domain: [actor], range: [asset, document, claim], phrases: [refuse, decline]}
  repair: {domain: [actor], range: [asset, defect, breach, loss], phrases: [correct, cure, remedy]}
  replace: {domain: [actor], range: [asset]}
  notify: {domain: [actor], range: [actor], phrases: [inform, tell, told, advise]}
  indemnify: {domain: [actor], range: [actor, loss, claim], phrases: [hold harmless, defend]}
  warrant: {domain: [actor], range: [asset, activity], phrases: [guarantee]}
  disclaim: {domain: [actor], range: [obligation]}
  be liable for: {domain: [actor], range: [loss, payment, claim], phrases: [liable, have any liability, have liability]}
  be responsible for: {domain: [actor], range: [payment, activity, loss, asset], phrases: [responsible, bear, borne]}
  comply with: {domain: [actor], range: [law, document, obligation], phrases: [comply, abide by, adhere to]}
  terminate: {domain: [actor], range: [agreement, right, service, account], phrases: [cancel]}
  suspend: {domain: [actor], range: [activity, account, right, agreement]}
  renew: {domain: [actor], range: [agreement, period, right, subscription], phrases: [extend]}
  waive: {domain: [actor], range: [right, claim, dispute, breach, payment]}
  compete with: {domain: [actor], range: [actor, product], phrases: [compete]}
  solicit: {domain: [actor], range: [actor], phrases: [hire, entice]}
  govern: {domain: [law], range: [agreement, dispute]}
