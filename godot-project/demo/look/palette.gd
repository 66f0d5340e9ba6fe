class_name Palette
## The demo's colours. The pictures in art/ and theme.tres use the same ones.

const VOID := Color("0a0c1b")
const FLOOR := Color("1a2242")
const STONE := Color("8293c4")
const TEXT := Color("e6ebff")
const HONEY := Color("ffc83d")
const CYAN := Color("4fdcff")
const RED := Color("ff5470")
const ORANGE := Color("ff9e4a")
const GREEN := Color("8bf06a")
const VIOLET := Color("c07bff")
