// Builtin resources are kept if they are used, in the order of use. All others are kept as they are.
"far.op"() {a = dense_resource<second> : tensor<1xi8>, b = #far.wrap<dense_resource<first> : tensor<1xi8>>} : () -> ()
{-#
  external_resources: {tool: {verbose: true, note: "a \22note\22"}},
  dialect_resources: {
    builtin: {first: "0x0100000001", unused: "0x0100000002", second: "0x0100000003"},
    far: {blob: "0x0400000004"}
  }
#-}
