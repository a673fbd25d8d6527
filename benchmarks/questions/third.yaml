# Model-labelled questions, many about whole groups. Their misses were then studied, so they count as tuned.
cuad:
  - {ask: "Which of our deals come under Pennsylvania law?", items: "law = 'Pennsylvania'"}
  - {ask: "How many agreements are governed by neither California nor New York law?", count: "coalesce(law, '') NOT IN ('California', 'New York')"}
  - {ask: "List contracts signed between 2010 and 2014", items: "signed BETWEEN 2010 AND 2014"}
  - {ask: "How many sponsorship agreements do we hold?", count: "title ILIKE '%sponsorship%'"}
  - {ask: "Which agreements give audit rights?", items: "list_contains(has, 'Audit Rights')"}
  - {ask: "How many contracts lack an insurance clause?", count: "NOT list_contains(has, 'Insurance')"}
  - {ask: "Which documents talk about escrow?", items: "regexp_matches(text, '(?i)\\bescrows?\\b')"}
  - {ask: "Which contracts never mention \"force majeure\"?", items: "NOT regexp_matches(text, '(?i)force\\s+majeure')"}
  - {ask: "Which law governs the most contracts?", holds: [New York]}
  - {ask: "Which governing laws have more than 20 contracts?", holds: [New York, California]}
  - {ask: "How many contracts were signed after 2015 under Delaware law?", count: "signed > 2015 AND law = 'Delaware'"}
  - {ask: "Which contracts were negotiated by outside counsel?", unknown: true}
  - {ask: "Which contracts made us the most money?", unknown: true}

churn_telco:
  - {ask: "Which payment methods have over 1,600 customers?", values: "SELECT PaymentMethod FROM churn_telco GROUP BY 1 HAVING count(*) > 1600"}
  - {ask: "Which contracts have a mean tenure of at least 40?", values: "SELECT Contract, avg(tenure) FROM churn_telco GROUP BY 1 HAVING avg(tenure) >= 40"}
  - {ask: "Which internet service brings the most monthly charges?", values: "SELECT InternetService, sum(MonthlyCharges) FROM churn_telco GROUP BY 1 ORDER BY 2 DESC LIMIT 1"}
  - {ask: "What fraction of total charges is paid by seniors?", values: "SELECT 100 * sum(TotalCharges) FILTER (SeniorCitizen = 1) / sum(TotalCharges) FROM churn_telco"}
  - {ask: "What percent of customers are on each contract?", values: "SELECT Contract, 100 * count(*) / 7043 FROM churn_telco GROUP BY 1"}
  - {ask: "What is the range of monthly charges for DSL customers?", values: "SELECT min(MonthlyCharges), max(MonthlyCharges) FROM churn_telco WHERE InternetService = 'DSL'"}
  - {ask: "How many men without dependents pay by mailed check?", count: "gender = 'Male' AND Dependents = 'No' AND PaymentMethod = 'Mailed check'"}
  - {ask: "How many customers have a partner but neither dependents nor paperless billing?", count: "Partner = 'Yes' AND Dependents = 'No' AND PaperlessBilling = 'No'"}
  - {ask: "Count the customers whose tenure is outside 12 to 24", count: "tenure NOT BETWEEN 12 AND 24"}
  - {ask: "How many customers have monthly charges no higher than 20?", count: "MonthlyCharges <= 20"}
  - {ask: "Median total charges of women on a one year contract", values: "SELECT median(TotalCharges) FROM churn_telco WHERE gender = 'Female' AND Contract = 'One year'"}
  - {ask: "Of those with tech support, what share have online backup?", values: "SELECT 100 * avg((OnlineBackup = 'Yes')::INT) FROM churn_telco WHERE TechSupport = 'Yes'"}
  - {ask: "Which senior has the highest total charges?", items: "SeniorCitizen = 1 AND TotalCharges = (SELECT max(TotalCharges) FROM churn_telco WHERE SeniorCitizen = 1)"}
  - {ask: "Which customers have blank total charges?", items: "TotalCharges IS NULL"}
  - {ask: "Average tenure by gender and contract", values: "SELECT gender, Contract, avg(tenure) FROM churn_telco GROUP BY ALL"}
  - {ask: "How many customers are not on fiber or DSL?", count: "InternetService = 'No'"}
  - {ask: "Which region has the most customers?", unknown: true}
