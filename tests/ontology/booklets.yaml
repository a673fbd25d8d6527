# What a reader notes of each booklet: [kind, subject, number] for each figure, the subjects of its exclusions, and
# its premium and main excess.
plans.html:
  figures:
    - [limit, third party property damage, 20000000]
    - [limit, personal accident, 2500]
    - [limit, personal accident, 7500]
    - [limit, audio and navigation equipment, 1250]
    - [limit, driving abroad, 3]
    - [limit, driving abroad, 90]
    - [limit, child seats, 300]
    - [excess, non-approved repairer, 400]
    - [excess, windscreen repair, 20]
    - [excess, windscreen replacement, 125]
    - [limit, personal belongings, 350]
    - [limit, onward travel and accommodation, 75]
    - [limit, keys and locks, 500]
    - [fee, change to the policy, 19.5]
    - [fee, cancellation, 55]
  exclusions: [
    audio and navigation equipment, wear and tear, tyres, deliberate acts, money and documents, trade goods,
    hire or reward, racing, cyber, radioactivity,
  ]
wrapped.txt:
  figures:
    - [limit, third party property damage, 20000000]
    - [limit, legal costs, 5000000]
    - [limit, accessories, 250]
    - [excess, young or inexperienced driver, 450]
    - [excess, young or inexperienced driver, 300]
    - [excess, fire and theft, 150]
    - [limit, medical expenses, 250]
    - [limit, courtesy car, 21]
    - [excess, windscreen replacement, 90]
    - [limit, non-approved repairer, 100]
    - [fee, missed payment, 12]
  exclusions: [employees, airside, loss of use, mechanical or electrical failure, car left unsecured, confiscation]
ipid.txt:
  figures:
    - [limit, third party property damage, 20000000]
    - [limit, personal belongings, 300]
    - [limit, medical expenses, 200]
    - [limit, keys and locks, 750]
    - [limit, personal accident, 5000]
    - [limit, driving abroad, 60]
    - [excess, windscreen replacement, 100]
    - [limit, audio and navigation equipment, 400]
    - [excess, non-approved repairer, 200]
    - [fee, cancellation, 40]
  exclusions: [drink or drugs, wear and tear, mechanical or electrical failure, car left unsecured, racing]
clauses.html:
  excess: 200 GBP
  figures:
    - [limit, recovery and storage, 500]
    - [limit, charging equipment, 600]
    - [excess, compulsory excess, 200]
    - [excess, young or inexperienced driver, 500]
    - [excess, windscreen replacement, 75]
    - [excess, windscreen replacement, 140]
    - [limit, legal costs, 100000]
    - [limit, personal accident, 15000]
    - [limit, personal accident, 7000]
  exclusions: [loss of value, deception, misfuelling, modifications, war and terrorism, riot, earthquake]
numbered.txt:
  excess: 300 GBP
  figures:
    - [excess, any claim, 300]
    - [limit, child seats, 100]
    - [limit, audio and navigation equipment, 750]
    - [excess, fire and theft, 500]
    - [limit, third party property damage, 20000000]
    - [limit, personal belongings, 250]
    - [fee, change to the policy, 30]
    - [fee, cancellation, 60]
    - [fee, missed payment, 15]
  exclusions: [
    loss of use, loss of value, wear and tear, mechanical or electrical failure, money and documents,
    driver not insured or licensed, contractual liability, earthquake, riot,
  ]
questions.txt:
  figures:
    - [limit, third party property damage, 20000000]
    - [limit, legal costs, 5000000]
    - [limit, audio and navigation equipment, 1000]
    - [limit, audio and navigation equipment, 500]
    - [limit, keys and locks, 1000]
    - [excess, keys and locks, 100]
    - [excess, non-approved repairer, 250]
    - [excess, young or inexperienced driver, 350]
    - [excess, young or inexperienced driver, 200]
    - [excess, young or inexperienced driver, 150]
    - [excess, windscreen replacement, 115]
    - [excess, windscreen repair, 25]
    - [limit, non-approved repairer, 125]
    - [limit, personal accident, 10000]
    - [limit, medical expenses, 400]
    - [limit, onward travel and accommodation, 150]
    - [limit, onward travel and accommodation, 300]
    - [limit, driving abroad, 90]
    - [fee, cancellation, 25]
    - [fee, cancellation, 53.76]
  exclusions: [
    war and terrorism, trailers, car left unsecured, deception, loss of value, misfuelling, racing, drink or drugs,
  ]
schedule.txt:
  premium: 504 GBP
  excess: 250 GBP
  figures:
    - [fee, set-up or renewal, 30]
    - [excess, compulsory excess, 250]
    - [excess, voluntary excess, 100]
    - [excess, windscreen replacement, 95]
    - [excess, windscreen repair, 20]
    - [limit, personal accident, 5000]
  exclusions: []
sections.txt:
  figures:
    - [limit, third party property damage, 20000000]
    - [limit, audio and navigation equipment, 500]
    - [excess, non-approved repairer, 200]
    - [excess, windscreen replacement, 75]
    - [excess, windscreen repair, 10]
    - [limit, non-approved repairer, 150]
    - [limit, personal belongings, 200]
    - [limit, medical expenses, 300]
    - [fee, cancellation, 45]
    - [fee, change to the policy, 20]
  exclusions: [
    employees, pollution, wear and tear, tyres, car left unsecured, money and documents, trade goods, racing,
    hire or reward, war and terrorism,
  ]
tables.html:
  figures:
    - [limit, personal belongings, 150]
    - [limit, personal belongings, 500]
    - [limit, keys and locks, 1000]
    - [limit, onward travel and accommodation, 100]
    - [limit, onward travel and accommodation, 250]
    - [limit, child seats, 120]
    - [excess, young or inexperienced driver, 400]
    - [excess, young or inexperienced driver, 250]
    - [fee, change to the policy, 25]
    - [fee, documents, 7.5]
  exclusions: [keys and locks, courtesy car, deception, loss of value, confiscation]
