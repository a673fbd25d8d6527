# Model-written words that a user might bring to a table: unknown to the grammar, misspelt, coded or ambiguous.
# Each frame is filled with one of these and one clear condition. The SQL says what the user means.
frames: ["How many {} {}?", "Count the {} who {}", "What is the number of {} that {}?"]
tables:
  heart_failure:
    path: tables/classification/heart_failure.csv
    unclear:
      women: sex = 0
      men: sex = 1
      male patients: sex = 1
      patients with LVEF under 30: ejection_fraction < 30
      patients with HTN: high_blood_pressure = 1
      patients with DM: diabetes = 1
      patients with Na below 135: serum_sodium < 135
      patients with anaemea: anaemia = 1
      patients with thrombocytes over 300000: platelets > 300000
      tobacco users: smoking = 1
    clear: {died: class = 'died', survived: class = 'survived', are over 60: age > 60, are under 55: age < 55}
  churn_telco:
    path: tables/logistics/churn_telco.csv
    unclear:
      pensioners: SeniorCitizen = 1
      married customers: Partner = 'Yes'
      customers with kids: Dependents = 'Yes'
      customers with charges over 80: MonthlyCharges > 80
      customers with streaming: StreamingTV = 'Yes'
      customers with broadband: InternetService <> 'No'
      customers with a landline: PhoneService = 'Yes'
      customers with paperles billing: PaperlessBilling = 'Yes'
      customers with antivirus: OnlineSecurity = 'Yes'
      customers with backups: OnlineBackup = 'Yes'
    clear:
      churned: class = 'Yes'
      are female: gender = 'Female'
      pay by mailed check: PaymentMethod = 'Mailed check'
      have a tenure over 24: tenure > 24
