state:
  sizes: {type: Vec<u8>, initial: [1, two, 300]}
#                                     ^^^ type_mismatch: expected a value of type `u8`, found `two`
#= write a whole number from 0 to 255, or change the type
#                                          ^^^ type_mismatch: expected a value of type `u8`, found `300`
#= write a whole number from 0 to 255, or change the type
start: parse
executors:
  parse: {input: "(Nope, Vec<Nada>)", output: ()}
#                  ^^^^ unknown_type: unknown type `Nope`
#= declare it under `types`, or give the path of a Rust type, as in `crate::Nope`
#                            ^^^^ unknown_type: unknown type `Nada`
#= declare it under `types`, or give the path of a Rust type, as in `crate::Nada`
