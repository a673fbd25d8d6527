concepts:
  actor:
    abstract: true
    kinds:
      party:
        phrases: [contracting party, party hereto, parties hereto]
        kinds:
          provider:
            phrases: [service provider]
            kinds:
              supplier: [vendor]
              seller:
              manufacturer: [producer, contract manufacturer]
              contractor:
              consultant: [advisor, adviser]
              developer:
              carrier: [transporter, haulier]
              servicer:
              administrator:
              custodian:
              manager:
              operator:
          customer:
            phrases: [client]
            kinds:
              buyer: [purchaser]
              subscriber:
              shipper: [consignor]
              user: [end-user, authorized user, authorised user]
          intermediary:
            kinds:
              distributor: [sub-distributor, wholesaler]
              reseller: [dealer, retailer]
              agent: [sales representative]
              broker: [broker-dealer]
              underwriter:
          licensor: [copyright holder, copyright owner]
          licensee: [sub-licensee]
          contributor:
          franchisor:
          franchisee:
          sponsor:
          endorser: [athlete, celebrity, spokesperson]
          landlord: [lessor]
          tenant: [lessee]
          lender: [creditor]
          borrower: [debtor]
          guarantor: [surety]
          employer:
          employee: [executive, staff]
          partner: [joint venturer, venturer]
          investor:
          issuer:
          company:
          disclosing party: [discloser]
          receiving party: [recipient]
          indemnifying party: [indemnitor]
          indemnified party: [indemnitee]
          data controller:
          data processor: [sub-processor]
          assignor:
          assignee: [transferee]
      third party:
        kinds:
          affiliate: [subsidiary, parent company, group company]
          subcontractor: [sub-contractor]
          successor:
          competitor:
          shareholder: [stockholder]
          consumer:
          advertiser:
          trustee:
          auditor: [independent accountant, certified public accountant]
          insurer: [insurance company, insurance carrier]
          lawyer: [attorney, counsel, solicitor]
          data subject:
      authority:
        phrases: [governmental authority, government agency, governmental body, government]
        kinds:
          regulator: [
            regulatory authority, regulatory agency, supervisory authority, FDA,
            Securities and Exchange Commission,
          ]
          court: [tribunal]
          arbitrator: [arbitral tribunal, arbitration panel]
          police: [law enforcement]
      governing body:
        kinds:
          board of directors: [board of trustees]
          steering committee: [joint committee, management committee, JSC]

  document:
    kinds:
      agreement:
        phrases: [contract]
        attributes: {date: date, length: duration}
        kinds:
          amendment: [addendum, variation]
          statement of work: [SOW, work order, scope of work]
          purchase order:
          change order: [change request]
          service level agreement: [SLA]
          confidentiality agreement: [non-disclosure agreement, NDA]
          quality agreement:
          lease: [sublease, tenancy]
          terms of service: [terms of use]
          power of attorney:
      schedule: [exhibit, annex, appendix, attachment]
      notice:
        phrases: [notification]
        attributes: {period: duration}
      consent: [approval, permission]
      invoice:
        attributes: {amount: money, due: duration}
      report:
      records: [books and records, books of account]
      forecast: [rolling forecast]
      specification:
      documentation: [user guide]
      operations manual: [operating manual]
      business plan: [marketing plan, development plan, project plan]
      budget:
        attributes: {amount: money}
      financial statement: [balance sheet]
      prospectus: [registration statement]
      press release: [public announcement, public statement]
      privacy policy: [privacy notice]
      code of conduct: [community guidelines, acceptable use policy]
      certificate of insurance: [insurance certificate]
      certificate of analysis:
      bill of lading: [waybill, consignment note]
      copyright notice:
      permit: [regulatory approval, marketing authorization, marketing authorisation]

  payment:
    phrases: [remittance]
    attributes: {amount: money, rate: percentage, due: duration}
    kinds:
      price:
        phrases: [purchase price, pricing]
        kinds:
          list price: [price list, retail price]
          price increase: [price adjustment, price change]
          discount: [rebate]
      fee:
        phrases: [charges]
        kinds:
          license fee: [licence fee]
          service fee: [management fee, consulting fee]
          maintenance fee: [support fee]
          subscription fee:
          franchise fee:
          sponsorship fee:
          referral fee:
          termination fee: [break fee]
          legal fees: [attorneys' fees, attorney's fees, attorneys fees, attorney fees, legal costs]
      royalty:
      commission:
      milestone payment:
      upfront payment: [up-front payment, advance payment, prepayment]
      deposit:
      instalment: [installment]
      revenue share: [revenue sharing, profit share, profit sharing]
      compensation:
        phrases: [remuneration]
        kinds:
          salary: [wages]
          bonus:
          severance pay: [severance payment]
      rent:
      expenses: [out-of-pocket costs]
      reimbursement:
      refund:
      service credit:
      late payment: [late fee, late charge, overdue amount, past due]
      interest rate: [rate of interest, bear interest, accrue interest, prime rate]
      set-off: [offset]
      loan: [credit facility]
      capital contribution:
      dividend:
      tax:
        kinds:
          sales tax: [value-added tax, VAT, use tax, GST]
          withholding tax:
          income tax:
          customs duty: [import duty, tariff]

  financial measure:
    abstract: true
    attributes: {amount: money, share: percentage}
    kinds:
      net sales: [net revenue]
      gross revenue: [gross sales, gross receipts]
      profit:
      minimum commitment: [
        minimum purchase, minimum order, minimum quantity, sales quota, sales target, take-or-pay,
      ]
      net asset value:
      market value: [fair market value]
      price index: [consumer price index, CPI, producer price index]

  asset:
    kinds:
      product:
        phrases: [goods, merchandise]
        kinds:
          raw material:
          component:
          spare part: [replacement part]
          inventory:
          sample: [prototype]
          packaging: [labeling, labelling]
          batch:
          drug: [pharmaceutical product, active ingredient, active pharmaceutical ingredient]
          medical device:
          natural gas:
          crude oil: [petroleum]
      equipment:
        phrases: [machinery, tooling]
        kinds:
          hardware:
          server:
          pipeline:
          vessel:
          aircraft:
      deliverable: [work product]
      software:
        phrases: [computer program]
        kinds:
          source code:
          object code: [binary form, executable]
          software update: [upgrade, new release, bug fix]
          open source software: [open source, free software]
          programming interface: [API]
          mobile app: [mobile application, app]
      website: [web site, web page, home page, homepage]
      hyperlink: [link]
      platform:
      account:
      password: [credentials]
      content:
        kinds:
          user content: [your content, user-generated content]
          advertisement: [ad, banner]
          marketing materials: [promotional materials, advertising materials, sales literature]
          film: [motion picture, television program]
      information:
        kinds:
          confidential information: [proprietary information]
          personal data: [personal information, personally identifiable information]
          customer data: [user data]
          health information: [medical records]
          location data: [location information]
          cookie:
          database:
      intellectual property:
        phrases: [intellectual property rights, proprietary rights, IP rights]
        kinds:
          patent: [patent application, patent rights]
          copyright:
          trademark: [trade mark, service mark, trade name, logo, trade dress]
          trade secret:
          know-how:
          invention:
          improvement:
          derivative work:
          domain name:
          moral rights:
          likeness: [right of publicity]
          technology:
      goodwill:
      premises: [facility, real property, real estate]
      securities:
        kinds:
          shares: [common stock, preferred stock, capital stock]
          stock option:
          promissory note:
          fund: [portfolio, investment company]
      collateral:

  activity:
    abstract: true
    kinds:
      service:
        kinds:
          consulting: [consulting services, advisory services, professional services]
          maintenance: [maintenance services]
          technical support: [support services, customer support, help desk]
          hosting: [hosting services]
          training:
          installation: [implementation]
          outsourcing:
          transportation: [carriage, freight]
          storage: [warehousing]
          subscription:
          transition services: [transition assistance]
      development:
      research:
      clinical trial: [clinical study]
      manufacturing: [manufacture]
      commercialization: [commercialisation]
      distribution:
      marketing: [promotion, advertising]
      sponsorship:
      endorsement:
      co-branding: [co-branded]
      collaboration: [strategic alliance]
      joint venture:
      franchise:
      employment:
      public offering:
      delivery:
        phrases: [shipment]
        attributes: {date: date, time: duration}
      acceptance testing: [acceptance test, acceptance criteria]
      quality control: [quality assurance, good manufacturing practice, cGMP, GMP]
      inspection:
      audit:
      recall:
      repair:
      data processing: [processing of personal data]
      reverse engineering: [reverse engineer, decompile, disassemble]
      redistribution:
      personal appearance:

  right:
    kinds:
      license:
        phrases: [licence]
        kinds:
          exclusive license: [exclusive licence]
          non-exclusive license: [non-exclusive licence, non-exclusive]
          perpetual license: [perpetual licence]
          royalty-free license: [royalty-free]
          sublicense: [sublicence, sub-license, sub-licence]
      exclusivity: [exclusive right]
      right of first refusal: [right of first offer, right of first negotiation]
      most favored terms: [most favored nation, most favoured nation, most favored customer]
      ownership: ["right, title and interest", "right, title, and interest"]
      lien: [security interest, encumbrance, pledge]
      voting rights:
      remedy:
        kinds:
          injunction: [injunctive relief, equitable relief, specific performance]
          indemnity: [indemnification]
          liquidated damages: [penalty]

  obligation:
    phrases: [duty, covenant]
    kinds:
      warranty:
        attributes: {period: duration}
        kinds:
          implied warranty: [merchantability, fitness for a particular purpose, satisfactory quality]
      guarantee: [guaranty, letter of credit, performance bond]
      non-compete: [non-competition, covenant not to compete]
      non-solicitation: [non-solicit]
      best efforts: [best endeavours]
      reasonable efforts: [commercially reasonable efforts, reasonable endeavours]
      service level:
        phrases: [uptime, response time]
        attributes: {target: percentage, time: duration}
      milestone:
      security measures: [safeguards, encryption]
      liability:
        attributes: {limit: money}

  loss:
    attributes: {amount: money}
    kinds:
      damages:
        phrases: [damage]
        kinds:
          consequential damages: [consequential loss, indirect damages, indirect loss, incidental damages]
          punitive damages: [exemplary damages]
          lost profits: [loss of profit]
          property damage: [damage to property]
      bodily injury: [personal injury, injury]
      death:
      risk of loss:

  insurance:
    phrases: [insurance coverage]
    attributes: {limit: money}
    kinds:
      liability insurance: [general liability, public liability]
      product liability: [products liability]
      professional indemnity: [professional liability, errors and omissions]
      workers' compensation: [
        "worker's compensation", workers compensation, "employer's liability", "employers' liability",
      ]
      additional insured:
      subrogation:

  event:
    abstract: true
    kinds:
      breach:
        phrases: [default, violation]
        kinds:
          material breach: [event of default]
          infringement: [misappropriation]
          data breach: [security breach, security incident]
      misconduct:
        phrases: [willful misconduct, wilful misconduct]
        kinds:
          negligence:
          gross negligence:
          fraud: [fraudulent, misrepresentation]
          bribery: [corruption, bribe, kickback]
          money laundering:
          harassment: [hate speech, bullying]
          spam:
      defect: [non-conformity, defective, non-conforming]
      adverse event:
      termination:
      expiry: [expiration]
      renewal:
      suspension:
      cancellation:
      assignment:
      change of control: [change in control, merger]
      closing:
      insolvency: [bankruptcy, insolvent, liquidation, receivership, winding up]
      force majeure:
        phrases: [act of God, acts of God]
        kinds:
          war: [invasion, hostilities]
          terrorism:
          riot: [civil commotion, civil unrest]
          strike: [labor dispute, labour dispute, lockout]
          epidemic: [pandemic]
          earthquake:
          flood:
          fire:
          storm: [hurricane]
      claim:
        attributes: {amount: money, deadline: duration}
      dispute:
        phrases: [controversy]
        kinds:
          litigation: [lawsuit, legal proceeding]
          arbitration:
          mediation:
          class action:
          jury trial: [trial by jury]

  law:
    phrases: [statute, regulation, legislation]
    kinds:
      data protection law: [GDPR, Data Protection Act, privacy law, CCPA, HIPAA]
      export control: [export law, export regulation, sanctions]
      securities law: [Securities Act, Exchange Act, Investment Company Act]
      anti-corruption law: [Foreign Corrupt Practices Act, FCPA, Bribery Act]
      environmental law:
      competition law: [antitrust]
      Incoterms: [FOB, FCA, EXW, CIF, DDP]

  period:
    attributes: {length: duration}
    kinds:
      initial term: [initial period, original term]
      renewal term: [renewal period, extension term, extended term]
      notice period:
      cure period: [grace period]
      warranty period:
      trial period: [evaluation period, free trial]
      lead time:

  territory:
  field of use:

  # What a document may mean by `$`.
  dollar:
    abstract: true
    kinds:
      US dollar: [U.S. dollar, United States dollar, USD, US currency, U.S. currency, lawful money of the United States]
      Canadian dollar: [CAD, CDN dollar, Canadian currency, Canadian funds, lawful money of Canada, currency of Canada]
      Australian dollar: [AUD, Australian currency, currency of Australia, currency of the Commonwealth of Australia]
      New Zealand dollar: [NZD, NZ dollar, New Zealand currency, currency of New Zealand]
      Singapore dollar: [SGD, Singapore currency, currency of Singapore]
      Hong Kong dollar: [HKD, HK dollar, Hong Kong currency, currency of Hong Kong]
      Mexican peso: [MXN]
      Colombian peso:
