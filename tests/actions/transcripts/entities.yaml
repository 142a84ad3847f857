actions:
  - {kind: Question, prompt: Boolean?, property: Local.boolean, entity: {kind: BooleanPrebuiltEntity}}
  #? Boolean?
  #< yes
  #> Invalid response
  #? Boolean?
  #< \sFALSE
  - {kind: send, text: "{JSON(Local.boolean)}"}
  #> false
  - {kind: Question, prompt: Number?, property: Local.number, entity: {kind: NumberPrebuiltEntity}}
  #? Number?
  #< a dozen
  #> Invalid response
  #? Number?
  #< 1,200.50
  - {kind: send, text: "{JSON(Local.number)}"}
  #> 1200.5
  - {kind: Question, prompt: Date?, property: Local.date, entity: {kind: DatePrebuiltEntity}}
  #? Date?
  #< 2023-02-29
  #> Invalid response
  #? Date?
  #< 2024-02-29
  - {kind: send, text: "{Day(Local.date)}"}
  #> 29
  - {kind: Question, prompt: DateTime?, property: Local.dateTime, entity: {kind: DateTimePrebuiltEntity}}
  #? DateTime?
  #< soon
  #> Invalid response
  #? DateTime?
  #< 2024-02-29 13:45
  - {kind: send, text: "{Minute(Local.dateTime)}"}
  #> 45
  - {kind: Question, prompt: DateTimeNoTimeZone?, property: Local.dateTimeNoTimeZone, entity: {kind: DateTimeNoTimeZonePrebuiltEntity}}
  #? DateTimeNoTimeZone?
  #< 2024-02-29T08:00:00
  - {kind: send, text: "{Hour(Local.dateTimeNoTimeZone)}"}
  #> 8
  - {kind: Question, prompt: Duration?, property: Local.duration, entity: {kind: DurationPrebuiltEntity}}
  #? Duration?
  #< a while
  #> Invalid response
  #? Duration?
  #< 01:30:00
  - {kind: send, text: "{Minute(Local.duration)}"}
  #> 30
  - {kind: Question, prompt: Email?, property: Local.email, entity: {kind: EmailPrebuiltEntity}}
  #? Email?
  #< a b@example.com
  #> Invalid response
  #? Email?
  #< Sales <sales@example.com>
  - {kind: send, text: "{Local.email}"}
  #> sales@example.com
  - {kind: Question, prompt: URL?, property: Local.url, entity: {kind: URLPrebuiltEntity}}
  #? URL?
  #< example.com
  #> Invalid response
  #? URL?
  #< HTTPS://Example.com/a/../b
  - {kind: send, text: "{Local.url}"}
  #> https://example.com/b
  - {kind: Question, prompt: Money?, property: Local.money, entity: {kind: MoneyPrebuiltEntity}}
  #? Money?
  #< plenty
  #> Invalid response
  #? Money?
  #< about -1,250.75 euros, or 3
  - {kind: send, text: "{JSON(Local.money)}"}
  #> "-1,250.75"
  - {kind: Question, prompt: String?, property: Local.string, entity: {kind: StringPrebuiltEntity}}
  #? String?
  #< \s
  #> Invalid response
  #? String?
  #< words
  - {kind: send, text: "{Local.string}"}
  #> words

  # The other entities take either the first number or all the text.
  - &ask {kind: Question, question: Which?, variable: Local.answer, entity: Age}
  #? Which?
  #< no. 5
  - &show {kind: send, text: =Local.answer}
  #> 5
  - {<<: *ask, entity: Percentage}
  #? Which?
  #< no. 5
  - *show
  #> 5
  - {<<: *ask, entity: Speed}
  #? Which?
  #< no. 5
  - *show
  #> 5
  - {<<: *ask, entity: Temperature}
  #? Which?
  #< no. 5
  - *show
  #> 5
  - {<<: *ask, entity: Weight}
  #? Which?
  #< no. 5
  - *show
  #> 5
  - {<<: *ask, entity: City}
  #? Which?
  #< no. 5
  - *show
  #> no. 5
  - {<<: *ask, entity: Color}
  #? Which?
  #< no. 5
  - *show
  #> no. 5
  - {<<: *ask, entity: Continent}
  #? Which?
  #< no. 5
  - *show
  #> no. 5
  - {<<: *ask, entity: CountryOrRegion}
  #? Which?
  #< no. 5
  - *show
  #> no. 5
  - {<<: *ask, entity: Event}
  #? Which?
  #< no. 5
  - *show
  #> no. 5
  - {<<: *ask, entity: Language}
  #? Which?
  #< no. 5
  - *show
  #> no. 5
  - {<<: *ask, entity: PhoneNumber}
  #? Which?
  #< no. 5
  - *show
  #> no. 5
  - {<<: *ask, entity: PointOfInterest}
  #? Which?
  #< no. 5
  - *show
  #> no. 5
  - {<<: *ask, entity: State}
  #? Which?
  #< no. 5
  - *show
  #> no. 5
  - {<<: *ask, entity: StreetAddress}
  #? Which?
  #< no. 5
  - *show
  #> no. 5
