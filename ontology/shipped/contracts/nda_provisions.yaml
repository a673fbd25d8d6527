# The questions that are asked of NDAs and of confidentiality clauses. A cue of weight -2 suggests the answer no.
provisions:
  nda_marking_required:
    label: NDA covers only marked information
    about: Information is confidential only if the discloser identifies it as such.
    asked_of: confidentiality
    cues:
      2:
        - (marked|labeled|designated|identified|stamped) .. .. (confidential|proprietary)
        - (oral|orally) ... (reduced to writing|confirmed in writing|summarized|in writing within)
      1: [(legend|marking)]
      -2:
        - (whether or not|regardless of whether|irrespective of whether|even if not|or not) .. (marked|labeled|designated|identified)
        - (reasonably|reasonable person|ought|should) .. .. (understood|considered|understand|know|regarded|deemed|recognized|believe|assumed) .. .. (confidential|proprietary)
        - (marked|labeled|designated|identified) .. .. (confidential|proprietary) .. or (which|that|is|if|would|should)
        - (by its nature|by their nature|nature of the information|circumstances of disclosure|circumstances surrounding)
        - (failure to|not|need not be) (so|) (mark|identify|designate)
  nda_technical_only:
    label: NDA covers only technical information
    about: Only technical information is confidential.
    asked_of: confidentiality
    cues:
      1: [(means|include|shall mean) ... (technical|technology|know-how|invention)]
      -2:
        - (means|include|shall mean|information) ... (financial|business|commercial|marketing|customer|pricing|personnel|strategies)
        - (means|include|shall mean) .. (all|any) .. information
  nda_covers_oral:
    label: NDA covers spoken information
    about: Information that is conveyed orally can be confidential.
    asked_of: confidentiality
    cues:
      2: [(oral|orally|verbal|verbally|spoken) ... (information|disclosed|written|writing|form), (information|disclosed|written|writing) ... (oral|orally|verbal|verbally)]
      1: [(in any form|in whatever form|regardless of form|regardless of the form|any medium|whatever means|any manner|any means|intangible)]
      -1: [(supersede|entire agreement|interrogatories|oral questions|amended)]
  nda_limited_use:
    label: NDA limits use to the purpose
    about: The recipient may use the information only for the stated purpose.
    asked_of: confidentiality
    cues:
      2:
        - use ... (solely|only|exclusively) (for|in connection|to)
        - (not|no|neither|refrain) ... use ... (other than|except for|except to|except as|except in|any other purpose|any purpose|own benefit)
        - (only|solely) (be|) use
  nda_employees_allowed:
    label: NDA allows sharing with employees
    about: The recipient may share the information with some of its employees.
    topics: [sharing]
    asked_of: confidentiality
    cues:
      2:
        - (employees|personnel|staff|representatives|officers) ... (need to know|need such|need access|require access|necessary|needing|need for)
        - (may|permitted|except|only|other than|restrict|limit) ... (disclose|to|access) .. .. (employees|personnel|staff|representatives|officers)
      1: [representatives ... (means|include|shall mean) ... employees, (employees|need to know)]
  nda_advisers_allowed:
    label: NDA allows sharing with advisers
    about: The recipient may share the information with some outsiders, such as consultants and advisers.
    topics: [sharing]
    asked_of: confidentiality
    cues:
      2:
        - (advisors|advisers|consultants|agents|contractors|attorneys|accountants|affiliates|counsel|subcontractors|representatives) ... (need to know|need such|require access|necessary|bound)
        - (may|permitted|except|only|other than|restrict|limit) ... (disclose|to|access) ... (advisors|advisers|consultants|agents|contractors|attorneys|accountants|affiliates|representatives)
      1: [(advisors|advisers|consultants|attorneys|accountants|auditors|subcontractors)]
      -2:
        - (not|no|neither|never) ... (disclose|divulge|reveal|available|communicate|transfer) ... (third party|any person|any other person|anyone|others)
        - (only|restrict|limit) .. .. .. (its|those|their|own) employees (who|having|with|that)
  nda_notice_if_compelled:
    label: NDA requires notice of compelled disclosure
    about: The recipient must tell the discloser when the law requires disclosure.
    asked_of: confidentiality
    cues:
      2:
        - (by law|applicable law|court|legal process|legally|judicial|governmental|subpoena) ... ... (notice|notify|inform|advise|consult) ... (disclosure|order|requirement|request|opportunity)
        - (notice|notify|inform) ... (protective order|required by law|compelled|such requirement)
      1: [(protective order|compelled|subpoena)]
  nda_agreement_secret:
    label: NDA is itself secret
    about: The agreement, or the fact of the talks, may not be disclosed.
    asked_of: confidentiality
    cues:
      2:
        - (existence|terms|contents) .. .. (of this agreement|of this NDA|discussions|negotiations|relationship) ... (disclose|confidential)
        - (disclose|confidential|announce|publicize|reveal|include|means) ... (existence|the fact that|the fact of)
        - (discussions|negotiations) .. (taking place|taken place|occurring|ongoing)
      1: [(press release|public announcement|publicity|announcement), existence]
  nda_no_reverse_engineering:
    label: NDA forbids reverse engineering
    about: The recipient may not reverse engineer what embodies the information.
    asked_of: confidentiality
    cues:
      2: [(reverse engineer|decompile|disassemble|reverse-compile)]
      1: [(not|no) ... (analyze|analysis) ... (samples|composition|structure), not (be|) analyze]
  nda_independent_development:
    label: NDA allows independent development
    about: The recipient may develop similar information by itself.
    topics: [exceptions]
    asked_of: confidentiality
    cues:
      2:
        - (independently|independent) .. .. (developed|development|created|derived|conceived|discovered|generated|acquired)
        - (developed|created|derived) ... (independently|independent of|without use|without reference|without the use|without access|without reliance)
  nda_third_party_sources:
    label: NDA allows information from others
    about: The recipient may get similar information from a third party.
    topics: [exceptions]
    asked_of: confidentiality
    cues:
      2:
        - (received|obtained|acquired|available|learned|comes|known) ... (from|through) .. (third party|source|another|person|others)
        - (disclosed|furnished|provided|available) .. .. by a third party
      1: [(rightfully|lawfully|non-confidential basis)]
  nda_no_licence:
    label: NDA grants no licence
    about: The recipient gets no right in the information.
    asked_of: confidentiality
    headings: [no (license|rights), ownership]
    cues:
      2:
        - (no|nothing|not|neither) ... (grant|confer|convey|give|transfer|acquire|create) ... (license|rights|title|ownership|interest)
        - no .. (license|right|title) ... (granted|implied|conveyed|conferred|transferred)
        - (remain|is|are|be) .. .. property of
        - no .. (transfer|grant|assignment) of (ownership|title|rights)
      1: [(retain|own) .. (right|title|ownership), remain .. property]
  nda_return_or_destroy:
    label: NDA requires return at the end
    about: The recipient must return or destroy the information when the agreement ends.
    topics: [return]
    asked_of: confidentiality
    headings: [return]
    cues:
      2:
        - (termination|expiration|expiry|terminated|completion|conclusion|end of|not to proceed|not wish to proceed|no longer|cessation|cease to be) ... ... (return|destroy|deliver)
        - (return|destroy) ... ... (termination|expiration|expiry|completion|conclusion)
      1: [(return|destroy)]
      -1: [(upon|on|at) .. .. (request|demand), (after|notwithstanding|despite) ... (return|destruction), (survive|continue to)]
  nda_copies_allowed:
    label: NDA allows copies
    about: The recipient may copy the information in some cases.
    asked_of: confidentiality
    cues:
      2:
        - (copy|reproduce|duplicate|reproduction) ... (except|other than|unless|only) .. .. (necessary|required|needed|purpose)
        - (copies|reproductions) .. .. as .. (necessary|required|needed)
        - may .. (make|copy|reproduce) .. (copies|information)
        - (copies|reproductions) ... (legend|notices|marked|labeled)
      1: [(retain|keep) .. (one|a single|a) .. copy]
      -2:
        - (not|no|neither) .. .. (copy|reproduce|duplicate|photocopy) ... (consent|approval|permission|authorization|authorized)
        - (not|no) .. (copy|reproduce|duplicate|make any copies|make copies)
  nda_retention_allowed:
    label: NDA allows keeping a copy
    about: The recipient may keep some information after returning or destroying the rest.
    topics: [return]
    asked_of: confidentiality
    headings: [return]
    cues:
      2:
        - (may|entitled to|permitted to|right to) .. (retain|keep)
        - (archival|back-up|archive|retention) ... (copy|purposes|policy|systems|procedures|tapes)
        - (not|no) .. (required|obligated|obliged|obligation) to (return|destroy|delete|erase)
      1: [notwithstanding .. (return|destruction), (return|destroy) ... (except|provided)]
      -2:
        - (not|no|without|nor) .. (retain|keep) ... (copy|record|extracts|reproductions)
        - no .. copy .. .. (retained|kept)
        - not .. be (retained|kept)
        - (return|destroy) ... (all|any) .. (copies|duplicates)
        - (certify|confirm|certificate) ... (destroyed|destruction|returned|deletion|complied)
  nda_survival:
    label: NDA duties outlast it
    about: Some duties continue after the agreement ends.
    asked_of: confidentiality
    headings: [^ term, survival, duration]
    cues:
      2:
        - survive
        - notwithstanding .. (termination|expiration|expiry|return|completion)
        - (continue|remain|binding|apply|bound) ... (after|notwithstanding|following|beyond|despite|regardless of) .. .. (termination|expiration|expiry|end|completion|return|conclusion)
        - (not returned|not destroyed|retained|notwithstanding the return) ... (remain|continue) .. (subject|bound|confidential)
        - (termination|expiration|return) ... (not affect|not relieve|not release|continue|remain in)
      1:
        - <duration> (after|from|following) .. .. (termination|expiration|disclosure|receipt)
        - (indefinitely|permanently|in perpetuity|perpetual|thereafter|at any time after)
  nda_no_solicitation:
    label: NDA forbids soliciting
    about: The recipient may not solicit some of the discloser's people.
    asked_of: confidentiality
    headings: [non-solicitation, no solicitation, non-solicit]
    cues:
      2: [(solicit|induce|entice|recruit|hire|offer employment) ... (employee|employment|personnel|staff|officer|customer)]
      1: [(solicit|solicitation|circumvent), (not|neither|no) ... (contact|approach) ... (employee|customer|supplier)]
