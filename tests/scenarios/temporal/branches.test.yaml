x-all: &all
  env: {REGION: Wales}
  agents: {Lawyer: [It is legal.], Judge: [Agreed.]}
  tools: {price: [10, 10, 10]}
  http: [{status: 503}, {body: order 7}]
  answers: [yes]

scenarios:
  branches call, read Env and wait:
    <<: *all
    expect: {status: completed}

  an action carries on after its last attempt:
    <<: *all
    agents: {Lawyer: [It is legal.], Judge: [{$error: busy}, {$error: away}]}
    expect: {status: completed}

  a failed branch fails the run:
    <<: *all
    agents: {Lawyer: [{$error: no comment}]}
    answers: []
    expect: {error: no comment}
