# The words that tell which of a target's two classes is the condition, and so the positive one.

negations: ["no", not, non, none, without, neg, negative, absent, absence, free, never, "false", "n", "0", "-1", nein, kein]
affirmations: ["yes", "true", "y", "1", pos, positive, present, presence, ja]
conditions: [
  disease, diseased, ill, sick, malignant, cancer, tumor, tumour, abnormal, infected, case, affected, died, die,
  dead, death, deceased, expired, recurrence, relapse, readmitted, complication, event, high, severe, late, delayed,
  damaged, lost, returned, cancelled, canceled, failed, fail, failure, defective, faulty, rejected, denied, breach,
  default, defaulted, fraud, fraudulent, bad, churn, churned, spam, poisonous, risky, disputed,
]
usual: [
  healthy, well, normal, benign, control, survived, survivor, alive, live, living, recovered, good, ok, pass, passed,
  time, punctual, delivered, retained, stayed, paid, approved, accepted, legitimate, safe, edible, low,
]
