name: booking
inputs:
  city: string
  nights: {type: int, default: 1}
  room: {type: str, enum: [single, no], default: no}
  budget: {type: float, required: false}
  pets: {type: bool, default: false}
  guests: {type: list, default: [me]}
  extras: {type: dict, required: false}
actions:
  - {kind: send, text: "${city} ${nights} ${room} [{inputs.budget}] {inputs.pets} {CountRows(Workflow.Inputs.guests)} [{inputs.extras.view}]"}
  - {kind: set, name: nights, value: "${nights + 1}"}
  - {kind: send, text: "${nights} {inputs.nights}"}
