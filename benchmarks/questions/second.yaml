# Model-labelled questions, written after the first set. Their misses were then studied, so they count as tuned.
cuad:
  - {ask: "Give me all deals that fall under Florida law", items: "law = 'Florida'"}
  - {ask: "How many of our agreements use Nevada or Arizona law?", count: "law IN ('Nevada', 'Arizona')"}
  - {ask: "Any contracts governed by Chinese law?", items: "law ILIKE '%China%'"}
  - {ask: "Which agreements date from before the year 2000?", items: "signed < 2000"}
  - {ask: "How many contracts oblige a party to carry insurance?", count: "list_contains(has, 'Insurance')"}
  - {ask: "List the agreements without an anti-assignment clause", items: "NOT list_contains(has, 'Anti-Assignment')"}
  - {ask: "Which contracts have a change of control provision?", items: "list_contains(has, 'Change Of Control')"}
  - {ask: "How many endorsement agreements were signed since 2005?", count: "title ILIKE '%endorsement%' AND signed >= 2005"}
  - {ask: "Find documents that refer to \"source code\"", items: "regexp_matches(text, '(?i)source\\s+code')"}
  - {ask: "Who signed d0279cfd5.txt?", holds: [FreeCook]}
  - {ask: "Which contracts did our Berlin office draft?", unknown: true}

churn_telco:
  - {ask: "How many subscribers pay with a credit card?", count: "PaymentMethod LIKE 'Credit card%'"}
  - {ask: "Number of seniors on fiber without online security", count: "SeniorCitizen = 1 AND InternetService = 'Fiber optic' AND OnlineSecurity <> 'Yes'"}
  - {ask: "How many accounts have total charges of 5000 or more?", count: "TotalCharges >= 5000"}
  - {ask: "What fraction of two year customers use paperless billing?", values: "SELECT 100 * avg((PaperlessBilling = 'Yes')::INT) FROM churn_telco WHERE Contract = 'Two year'"}
  - {ask: "Mean total charges for each internet service", values: "SELECT InternetService, avg(TotalCharges) FROM churn_telco GROUP BY 1"}
  - {ask: "Who has the lowest monthly charges?", items: "MonthlyCharges = (SELECT min(MonthlyCharges) FROM churn_telco)"}
  - {ask: "How many people have been with us for less than 6 months?", count: "tenure < 6"}
  - {ask: "What contract is 7590-VHVEG on?", holds: [Month-to-month]}
  - {ask: "Which variables matter most for the prediction?", by: models, holds: [Contract]}
  - {ask: "What is the average household income by contract?", unknown: true}

far:
  - {ask: "How long can a contract awarded for unusual and compelling urgency last?", sections: ["6.302-2"]}
  - {ask: "Are oral presentations allowed in place of written proposals?", sections: ["15.102"]}
  - {ask: "What must a notice to an unsuccessful offeror say?", sections: ["15.503"]}
  - {ask: "When should I use an indefinite-quantity contract?", sections: ["16.504"]}
  - {ask: "Is there a limit on the fee for cost-plus-fixed-fee work?", sections: ["15.404-4"]}
  - {ask: "Can we pay for newspaper advertisements?", sections: ["5.502", "5.503", "5.101"]}
  - {ask: "What does the advocate for competition do?", sections: ["6.502", "6.501"]}
  - {ask: "Where do I get copies of standard forms?", sections: ["53.107", "53.300"]}
  - {ask: "What is the penalty for exporting encryption software?", unknown: true}
