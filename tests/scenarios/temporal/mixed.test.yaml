input: tea
executors: {split: [tea], weigh: [3]}
agents: {Writer: [A draft.]}
tools: {search: [{$error: busy}, Assam]}
expect: {status: completed}
