# Model-written sentences that are added to the lawyers' labels in training, and are never scored.
# They supply what filed contracts have little of: rare kinds, plain and British drafting, and denials.
# Each counts for its own provision alone. `yes` has it, `no` says the opposite, and `unrelated` only looks like it.
# Only the NDA questions learn to answer no. For the others, `no` is one more kind of counter-example.
expiration:
  yes:
    - This Agreement will terminate five (5) years from the date hereof.
    - This Agreement starts on the Commencement Date and ends on 31 March 2028.
    - This contract lasts for twelve months from the start date.
    - The initial term of this Agreement is three (3) years.
renewal_term:
  yes:
    - It then renews for one year at a time.
    - The Customer may extend the term for one further period of twelve months by written notice.
  no:
    - This Agreement shall not renew automatically.
    - This Agreement does not renew, and neither party is obliged to extend it.
    - The Distributor has no right to renew this Agreement.
termination_for_convenience:
  yes:
    - Customer may terminate this Agreement at any time on 60 days written notice.
    - Either party may end this contract by giving the other not less than three months' notice in writing.
    - You may cancel your subscription at any time for any reason.
  no:
    - Neither party may terminate this Agreement for convenience.
    - Customer shall have no right to terminate this Agreement without cause.
  unrelated:
    - Either party may terminate this Agreement on 30 days written notice if the other commits a material breach.
assignment_restriction:
  yes:
    - Neither party may assign this Agreement without the consent of the other.
    - The Supplier shall not assign, novate, charge or otherwise deal with its rights under this contract.
    - No transfer or assignment of this contract may be made without the other party's approval.
    - You may not transfer your rights under these terms to anyone else unless we agree in writing.
  no:
    - Either party may assign its rights under this Agreement without the other party's consent.
    - This Agreement is freely assignable by either party.
    - Each party may freely assign or transfer this contract, and no consent is required.
    - Licensee may assign this Agreement to any person without the prior written consent of Licensor.
change_of_control:
  yes:
    - Buyer may terminate this Agreement if Seller undergoes a change of control.
    - The Supplier shall notify the Customer promptly if it is acquired by, or merges with, another company.
    - Any sale of more than 50% of the voting shares of Licensee requires the prior consent of Licensor.
  no:
    - A change of control of either party shall not require consent or give rise to any right to terminate.
non_compete:
  yes:
    - Distributor shall not sell any product that competes with the Products.
    - For two years after termination, the Consultant must not work for a competitor of the Company.
    - The Seller shall not carry on, or be engaged or interested in, any business similar to the Business within the Territory.
    - Neither party shall compete with the other in the Field.
  no:
    - Nothing in this Agreement prevents either party from competing with the other party.
    - Nothing herein shall restrict the Supplier from dealing with competitors of the Customer.
    - Each party is free to compete with the other and to sell competing products.
    - The Consultant is not subject to any non-compete obligation.
    - This Agreement does not prohibit either party from engaging in a competing business.
exclusivity:
  yes:
    - The Company appoints the Agent as its sole and exclusive agent for the Territory.
    - Manufacturer appoints Reseller as the exclusive reseller of the Goods in Canada.
    - Licensor grants Licensee an exclusive license to use and sell the Technology in the Field.
    - The University grants to the Company an exclusive, royalty-bearing licence under the Patents.
    - Buyer shall buy all of its requirements for the Goods only from Seller.
    - Supplier shall not supply the Products to anyone else in the Territory.
  no:
    - Nothing in this Agreement grants the Distributor any exclusive rights.
    - This Agreement is non-exclusive, and Customer may buy similar services from others.
    - The Company appoints the Agent as its non-exclusive agent in the Territory.
    - The Supplier has no exclusivity under this contract.
  unrelated:
    - Licensor grants Licensee a non-exclusive, worldwide license to use and sell the Products.
    - The courts of England have exclusive jurisdiction.
competitive_restriction_exception:
  yes:
    - Notwithstanding the foregoing, the Executive may own up to 2% of the shares of a publicly traded competitor.
    - The exclusivity in this Section shall not apply to sales to the customers listed in Schedule 2.
    - The foregoing restriction shall not prevent Distributor from selling competing products that it sold before the Effective Date.
    - Notwithstanding the exclusive license above, Licensor retains the right to use the Technology for research.
no_solicit_of_customers:
  yes:
    - For one year after termination, Agent shall not solicit any customer of the Company.
    - The Consultant shall not canvass, solicit or entice away any client with whom the Consultant dealt.
    - Neither party shall induce any customer or supplier of the other to cease or reduce its business with the other.
    - Provider shall not contact, target or market its own services to Company's customers.
    - Reseller will not directly or indirectly divert or attempt to divert business from any account of Supplier.
  unrelated:
    - Distributor shall use its best efforts to solicit orders from customers in the Territory.
no_solicit_of_employees:
  yes:
    - Neither party shall solicit or hire any employee of the other for twelve months.
    - The Client must not employ or engage any member of the Supplier's staff without its consent.
non_disparagement:
  yes:
    - Neither party shall disparage the other or its products.
    - The Ambassador shall not make any negative or derogatory statement about the Company.
    - The Licensee shall do nothing that may bring the Licensor or the Marks into disrepute.
    - Reseller will not publish any comment that harms the reputation or goodwill of Supplier.
most_favored_nation:
  yes:
    - Seller shall not sell the Goods to any other customer at a lower price than it charges Buyer.
    - If Supplier offers better terms to any third party, it shall offer the same terms to Customer.
    - The prices charged to Customer shall be no higher than those charged to any other customer for similar volumes.
    - Vendor warrants that the fees are at least as favourable as those that it gives to any other client.
    - Licensee shall be entitled to the lowest royalty rate that Licensor grants to any other licensee.
    - Provider shall treat Company as its most favored customer.
    - No other purchaser will be given a lower price or a greater discount than Distributor.
first_refusal:
  yes:
    - Distributor has a right of first refusal to distribute any new product.
    - Before selling the Shares to a third party, the Holder must first offer them to the Company on the same terms.
    - The Sponsor may match any third party offer within thirty days.
price_restrictions:
  yes:
    - Supplier shall not increase the prices during the first two years.
    - Any annual increase in the fees shall not exceed 3% of the fees for the previous year.
    - Prices are fixed for the Initial Term.
    - Seller may raise its prices no more than once a year, and by no more than the increase in the Consumer Price Index.
    - Distributor shall not sell the Products at less than the minimum price set by the Company.
    - The maintenance fee may not be increased by more than five percent (5%) in any renewal term.
    - Licensee shall not reduce or discount the retail price without the approval of Licensor.
    - In no event shall any price adjustment exceed 4% per year.
  unrelated:
    - Supplier may change its prices at any time on notice.
    - Distributor is free to set its own resale prices.
minimum_commitment:
  yes:
    - Buyer shall purchase at least 10,000 units in each contract year.
    - The Customer commits to a minimum annual spend of £250,000.
  no:
    - Customer has no obligation to purchase any minimum quantity.
    - There is no minimum order or minimum purchase commitment.
    - Buyer is not obliged to order any Goods under this Agreement.
volume_restriction:
  yes:
    - If usage exceeds 500 GB in a month, Customer shall pay an additional fee for each further GB.
    - The Software may be used by no more than 50 users.
    - Supplier is not obliged to supply more than 120% of the forecast quantity.
revenue_sharing:
  yes:
    - The parties shall share the net profits equally.
    - Licensee shall pay Licensor a royalty of 5% of Net Sales.
ip_ownership_assignment:
  yes:
    - The Supplier assigns to the Customer, with full title guarantee, all intellectual property rights in the Deliverables.
    - All work product shall belong to the Client.
  unrelated:
    - Each party keeps its own intellectual property, and nothing in this Agreement assigns it.
joint_ip_ownership:
  yes:
    - Inventions that the parties make together shall be owned by them jointly.
    - The Results shall belong to both parties in equal undivided shares.
license_grant:
  yes:
    - Owner grants Publisher an exclusive, worldwide license to print and sell the Work.
    - We give you a limited licence to use the app.
  unrelated:
    - No license is granted under this Agreement, by implication or otherwise.
non_transferable_license:
  yes:
    - The licence is personal to the Licensee and may not be transferred or sublicensed.
  unrelated:
    - Licensor grants Licensee a transferable, sublicensable license to use the Software.
affiliate_license_licensor:
  yes:
    - Seller, on behalf of itself and its Affiliates, hereby grants to Buyer a license under the Licensed Patents.
    - Licensor hereby grants, and shall cause its Subsidiaries to grant, to Licensee a non-exclusive license to the Know-How.
    - Parent and its Affiliates hereby grant to the Company a worldwide license to use the Marks.
affiliate_license_licensee:
  yes:
    - Vendor grants to Customer and its Affiliates a non-exclusive license to use the Software.
    - Licensee may sublicense its rights to its Affiliates without consent.
    - The Customer's group companies may use the Software under this licence.
unlimited_license:
  yes:
    - Licensor grants Customer a license for an unlimited number of users.
    - Customer may make and use an unlimited number of copies of the Software.
    - Vendor grants Company an enterprise-wide license to use the Platform without limit on users or sites.
    - Licensee shall have the right to unlimited use of the Content during the Term.
    - The Sponsor may exhibit the Program an unlimited number of times.
irrevocable_or_perpetual_license:
  yes:
    - The licence granted in this clause is perpetual and irrevocable.
  unrelated:
    - Licensor grants Licensee a revocable license to use the Marks during the Term.
    - The license granted hereunder is not perpetual and ends with this Agreement.
source_code_escrow:
  yes:
    - The Supplier shall deposit the source code with an escrow agent within 30 days.
    - The source code shall be released to Licensee if Licensor becomes insolvent or stops supporting the Software.
  unrelated:
    - The purchase price shall be held in escrow until the Closing.
audit_rights:
  yes:
    - Customer may audit Supplier's records once a year.
  no:
    - Customer has no right to audit the books or records of Supplier.
    - Nothing in this Agreement entitles Licensor to inspect or audit Licensee's records.
cap_on_liability:
  yes:
    - The Supplier's total liability is limited to the charges paid in the last twelve months.
    - Neither party is liable for any indirect or consequential loss.
    - Carrier's liability for damaged goods shall not exceed $2.00 per pound.
  unrelated:
    - The liability of each party under this Agreement is unlimited.
    - There is no cap on the Supplier's liability.
    - Nothing in this Agreement limits or excludes liability for death, personal injury or fraud.
uncapped_liability:
  yes:
    - The liability of each party under this Agreement is unlimited.
    - There is no cap on the Supplier's liability.
    - Nothing in this Agreement limits or excludes liability for death, personal injury or fraud.
    - Vendor's liability for a breach of confidentiality shall be uncapped.
    - Contractor shall be liable without limit for all direct losses.
    - Liability for damage to property is not limited in amount.
    - The Carrier's liability for theft shall not be capped.
    - The Processor accepts unlimited liability for loss of data.
liquidated_damages:
  yes:
    - For each day of delay the Contractor shall pay £500 as liquidated damages.
    - If Customer terminates early, it shall pay a termination fee of 50% of the remaining charges.
  no:
    - No termination fee or penalty is payable.
    - No liquidated damages shall be due under this Agreement.
warranty_duration:
  yes:
    - Seller warrants the Goods against defects for twelve months from delivery.
    - The warranty period is 90 days.
insurance:
  yes:
    - The Contractor must hold public liability insurance of at least £5 million.
  no:
    - Supplier is not required to maintain any insurance.
    - Neither party shall be obliged to carry insurance.
covenant_not_to_sue:
  yes:
    - Licensor covenants not to sue Licensee for infringement of the Patents.
    - The Distributor shall not challenge the validity of the Trade Marks.
third_party_beneficiary:
  yes:
    - The Indemnified Parties are intended third party beneficiaries of this Agreement and may enforce it.
    - Each Affiliate of the Customer may enforce this contract under the Contracts (Rights of Third Parties) Act 1999.
    - Licensor's suppliers are third party beneficiaries of this Section.
  no:
    - There are no third party beneficiaries to this Agreement.
    - A person who is not a party to this contract has no right to enforce any of its terms.
post_termination_services:
  yes:
    - After termination, the Supplier shall provide transition services for up to six months.
    - On expiry the Distributor may sell its remaining stock for 90 days.

nda_marking_required:
  yes:
    - Confidential Information means information that is clearly marked as confidential when it is disclosed.
    - Information disclosed orally is protected only if it is identified as confidential at the time and confirmed in writing within 30 days.
  no:
    - Confidential Information includes all such information, whether or not it is marked as confidential.
    - Confidential Information means information that is marked confidential or that a reasonable person would understand to be confidential.
nda_technical_only:
  yes:
    - Confidential Information means only the technical data, designs, drawings and know-how relating to the Invention.
  no:
    - Confidential Information means all business, financial and technical information disclosed by either party.
nda_covers_oral:
  yes:
    - Confidential Information may be disclosed in writing, orally or in any other form.
  no:
    - Information that is disclosed orally is not Confidential Information.
nda_limited_use:
  yes:
    - The Recipient shall use the Confidential Information only for the Purpose.
  no:
    - The Recipient is free to use the residuals of the Confidential Information for any purpose.
nda_employees_allowed:
  yes:
    - The Recipient may disclose the Confidential Information to its employees who need to know it.
  no:
    - The Recipient shall not disclose the information to anyone, including its own employees.
nda_advisers_allowed:
  yes:
    - The Recipient may disclose the Confidential Information to its professional advisers, agents and consultants.
  no:
    - The Recipient shall not disclose the Confidential Information to any third party, and shall limit access to its own employees.
nda_notice_if_compelled:
  yes:
    - If the law or a court requires disclosure, the Recipient shall first tell the Discloser.
nda_agreement_secret:
  yes:
    - Neither party shall disclose the existence or terms of this Agreement.
    - The fact that the parties are in discussions is itself Confidential Information.
nda_no_reverse_engineering:
  yes:
    - The Recipient shall not reverse engineer, decompile or disassemble any prototype or software.
    - The Recipient shall not analyse any sample to determine its composition.
nda_independent_development:
  yes:
    - These duties do not apply to information that the Recipient develops independently.
nda_third_party_sources:
  yes:
    - These duties do not apply to information that the Recipient lawfully receives from a third party.
nda_no_licence:
  yes:
    - Nothing in this Agreement grants the Recipient any licence or other right in the Confidential Information.
    - All Confidential Information remains the property of the Discloser.
nda_return_or_destroy:
  yes:
    - On termination of this Agreement the Recipient shall return or destroy all Confidential Information.
nda_copies_allowed:
  yes:
    - The Recipient may make only such copies as are necessary for the Purpose.
    - The Recipient shall not copy the Confidential Information except as reasonably required for the Purpose.
  no:
    - The Recipient shall not copy or reproduce the Confidential Information without the Discloser's written consent.
nda_retention_allowed:
  yes:
    - The Recipient may keep one copy for its legal records.
    - The Recipient need not delete copies in its automatic backups.
  no:
    - The Recipient shall return all Confidential Information and shall not retain any copies.
nda_survival:
  yes:
    - The duties of confidentiality continue for three years after this Agreement ends.
    - The Recipient's obligations survive termination of this Agreement.
  no:
    - All obligations under this Agreement end when it terminates.
nda_no_solicitation:
  yes:
    - For one year the Recipient shall not solicit or hire any employee of the Discloser.
    - The Recipient shall not entice away any officer, customer or supplier of the Company.
