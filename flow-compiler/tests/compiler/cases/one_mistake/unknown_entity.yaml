actions:
  - {kind: Question, prompt: Which?, property: Local.a, entity: {kind: ClosedListEntity}}
#                                                                      ^^^^^^^^^^^^^^^^ invalid_value: unknown entity `ClosedListEntity`
#= write `StringPrebuiltEntity`, `CityPrebuiltEntity`, `ColorPrebuiltEntity`, `ContinentPrebuiltEntity`, `CountryOrRegionPrebuiltEntity`, `EventPrebuiltEntity`, `LanguagePrebuiltEntity`, `PhoneNumberPrebuiltEntity`, `PointOfInterestPrebuiltEntity`, `StatePrebuiltEntity`, `StreetAddressPrebuiltEntity`, `BooleanPrebuiltEntity`, `NumberPrebuiltEntity`, `AgePrebuiltEntity`, `MoneyPrebuiltEntity`, `PercentagePrebuiltEntity` or 34 more
