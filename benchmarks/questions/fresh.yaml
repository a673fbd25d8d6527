# Model-labelled questions, held out. Nothing was changed to suit them.
cuad:
  - {ask: "Which agreements are construed under Pennsylvania law?", items: "law = 'Pennsylvania'"}
  - {ask: "Count the contracts whose governing law is not California", count: "law IS DISTINCT FROM 'California'"}
  - {ask: "I need the contracts executed during 2014", items: "signed = 2014"}
  - {ask: "How many agreements were entered into in the 1990s?", count: "signed BETWEEN 1990 AND 1999"}
  - {ask: "Which contracts let either side terminate for convenience?", items: "list_contains(has, 'Termination For Convenience')"}
  - {ask: "How many contracts have no audit rights?", count: "NOT list_contains(has, 'Audit Rights')"}
  - {ask: "Show the hosting agreements", items: "title ILIKE '%hosting%'"}
  - {ask: "Which contracts talk about bankruptcy?", items: "text ILIKE '%bankruptc%'"}
  - {ask: "What is the renewal term of d00b31b84.txt?", holds: [1 year]}
  - {ask: "Does anything look odd in d0248c7f7.txt?", by: deviations}
  - {ask: "How much revenue did we earn from these contracts last year?", unknown: true}

churn_telco:
  - {ask: "How many women are on a one year contract with DSL?", count: "gender = 'Female' AND Contract = 'One year' AND InternetService = 'DSL'"}
  - {ask: "How many customers lack device protection?", count: "DeviceProtection <> 'Yes'"}
  - {ask: "Count customers whose monthly charges are from 50 to 70", count: "MonthlyCharges BETWEEN 50 AND 70"}
  - {ask: "What proportion of seniors churned?", values: "SELECT 100 * avg((class = 'Yes')::INT) FROM churn_telco WHERE SeniorCitizen = 1"}
  - {ask: "Break down the customers by contract and gender", values: "SELECT Contract, gender, count(*) FROM churn_telco GROUP BY ALL"}
  - {ask: "What's the maximum tenure among month-to-month customers who pay by mailed check?", values: "SELECT max(tenure) FROM churn_telco WHERE Contract = 'Month-to-month' AND PaymentMethod = 'Mailed check'"}
  - {ask: "Give me the five customers with the biggest total charges", items: "TotalCharges >= (SELECT TotalCharges FROM churn_telco ORDER BY 1 DESC LIMIT 1 OFFSET 4)"}
  - {ask: "How much do customers with two year contracts pay per month on average?", values: "SELECT avg(MonthlyCharges) FROM churn_telco WHERE Contract = 'Two year'"}
  - {ask: "How well does the decision graph do?", by: models, holds: [accuracy]}
  - {ask: "Which customers called support twice?", unknown: true}

far:
  - {ask: "Who signs off on a justification under $750,000?", sections: ["6.304"]}
  - {ask: "When is sealed bidding required?", sections: ["6.401"]}
  - {ask: "How do I amend a solicitation after it has been issued?", sections: ["15.206"]}
  - {ask: "Does past performance have to be evaluated?", sections: ["15.304", "15.305"]}
  - {ask: "What is a basic ordering agreement?", sections: ["16.703"]}
  - {ask: "Which form is the performance bond?", sections: ["53.228"]}
  - {ask: "Do large awards have to be announced to the public?", sections: ["5.303", "5.301"]}
  - {ask: "What is a make-or-buy program?", sections: ["15.407-2"]}
  - {ask: "Which holidays is the contracting office closed on?", unknown: true}
