actions:
  - kind: SendActivity
    activity: =Left("a")
#              ^^^^ wrong_arguments: `Left` takes 2 arguments, but has 1
#= it is `Left(text, count)`
