types:
  Tree: {left: Option<Branch>}
# ^^^^ invalid_type: type `Tree` holds itself, so it has no size
#= write `Box<Tree>` or `Vec<Tree>` where it refers back
  Branch: {tree: Tree}
start: parse
executors:
  parse: {input: u64, output: u64}
outputs: [parse]
