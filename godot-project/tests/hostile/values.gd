extends RefCounted
## Seeded arguments: ordinary ones, which take calls deep, mixed with awkward ones.

const LOW := -2147483648
const HIGH := 2147483647
const EDGE := 1 << 30
const LONGEST := 9223372036854775807
const INTS: Array[int] = [
	-1, -2, 16, 17, 255, 256, 257, HIGH, HIGH + 1, LOW, LOW - 1, 1 << 32, LONGEST, ~LONGEST
]
const FLOATS: Array[float] = [
	0.0,
	-0.0,
	-1.0,
	0.001,
	0.00099,
	1e9,
	1.1e9,
	1e-300,
	1e-44,
	3e38,
	1.7e308,
	-1.7e308,
	INF,
	-INF,
	NAN
]
const COORDINATES: Array[int] = [0, -1, EDGE, EDGE - 9, -EDGE, -EDGE - 1, HIGH, HIGH - 2, LOW]
const SIDES: Array[int] = [0, -1, 1, 1, 64, 65, 16385, EDGE, HIGH, LOW]
const TEXTS: Array[String] = [
	"",
	"\n\n",
	".",
	"#",
	"..\n.",
	"0",
	"é\u0301",
	"\ufeff.#\r\n9.\r",
	"%s{0}[b]",
	"\U01F41D",
	"region"
]

var random := RandomNumberGenerator.new()
## The share of values that are awkward.
var awkwardness := 0.0
## Where ordinary cells lie.
var region := Rect2i(0, 0, 12, 12)
## Gives a live object of the named class, if there is one.
var object_source: Callable

var _freed: Variant = Node.new()


func _init() -> void:
	_freed.free()


func chance(share: float) -> bool:
	return random.randf() < share


func pick(choices: Array) -> Variant:
	return choices[random.randi() % choices.size()]


## Now and then it is of the wrong type.
func for_parameter(parameter: Dictionary) -> Variant:
	if chance(awkwardness / 8):
		return anything()
	if parameter.type == TYPE_OBJECT:
		return null if chance(0.2) else object_source.call(parameter.class_name)
	if parameter.type == TYPE_ARRAY and parameter.name == "layers":
		return _list([], object_source.bind(&"TileMapLayer"))
	return of_type(parameter.type)


func anything() -> Variant:
	var nested := []
	nested.append([{}])
	var oddities := [
		null, _freed, nested, Callable(), &"#", Color.RED, object_source.call(&"Object")
	]
	return pick(oddities) if chance(0.5) else of_type(pick(_makers().keys()))


## A parameter of a new type is an error here, so that none goes untried.
func of_type(type: int) -> Variant:
	return _makers()[type].call()


func _makers() -> Dictionary[int, Callable]:
	return {
		TYPE_NIL: _int,
		TYPE_BOOL: chance.bind(0.5),
		TYPE_INT: _int,
		TYPE_FLOAT: _float,
		TYPE_STRING: _text,
		TYPE_VECTOR2: _vector2,
		TYPE_VECTOR2I: _cell,
		TYPE_VECTOR3: _vector3,
		TYPE_RECT2I: _rect,
		TYPE_ARRAY: _cells,
		TYPE_DICTIONARY: _dictionary,
		TYPE_PACKED_BYTE_ARRAY: _stored_data,
		TYPE_PACKED_INT64_ARRAY: _packed.bind(PackedInt64Array(), _int),
		TYPE_PACKED_FLOAT64_ARRAY: _packed.bind(PackedFloat64Array(), _float),
		TYPE_PACKED_VECTOR2_ARRAY: _packed.bind(PackedVector2Array(), _vector2),
		TYPE_PACKED_VECTOR3_ARRAY: _packed.bind(PackedVector3Array(), _vector3),
	}


func _int() -> int:
	return pick(INTS) if chance(awkwardness) else random.randi_range(0, pick([1, 3, 9]))


func _float() -> float:
	return pick(FLOATS) if chance(awkwardness) else pick([1.0, 2.0, random.randf_range(0.1, 30)])


func _vector2() -> Vector2:
	return Vector2(_float(), _float())


func _vector3() -> Vector3:
	return Vector3(_float(), _float(), _float())


func _cell() -> Vector2i:
	if chance(awkwardness):
		return Vector2i(pick(COORDINATES), pick(COORDINATES))
	var reach: Vector2i = region.size.mini(pick([2, 99, 99])).maxi(1)
	var cell := region.position + Vector2i(random.randi() % reach.x, random.randi() % reach.y)
	return cell + Vector2i(pick([-1, 0, 1]), pick([-1, 0, 1])) if chance(0.1) else cell


func _rect() -> Rect2i:
	var side := func() -> int:
		return pick(SIDES) if chance(awkwardness) else random.randi_range(1, pick([2, 20]))
	return Rect2i(_cell(), Vector2i(side.call(), side.call()))


func _text() -> String:
	if chance(awkwardness):
		return pick(TEXTS)
	var text := ""
	for index in 90:
		text += "\n" if index % 10 == 9 else pick([".", ".", ".", "#", "5"])
	return text


func _cells() -> Array:
	var cells: Array = _list([], _cell)
	if chance(0.5) and cells.all(func(cell: Variant) -> bool: return typeof(cell) == TYPE_VECTOR2I):
		cells = Array(cells, TYPE_VECTOR2I, &"", null)
	if chance(0.2):
		cells.make_read_only()
	return cells


func _dictionary() -> Dictionary:
	var keys: Array = _list([], pick([_int, pick.bind([".", "#", "~", &"5"])]))
	var dictionary := {}
	for key: Variant in keys:
		dictionary[key] = anything() if chance(awkwardness / 4) else _float()
	return dictionary


func _stored_data() -> PackedByteArray:
	var data: PackedByteArray = (
		object_source.call(pick([&"PathGrid", &"PathWaypoints"])).stored_data
	)
	if chance(awkwardness) and not data.is_empty():
		data[random.randi() % data.size()] = random.randi()
	return data.slice(0, random.randi() % (data.size() + 1)) if chance(awkwardness) else data


func _list(list: Array, element: Callable) -> Array:
	for _index: int in pick([0, 1, 1, 2, 2, 4]):
		list.append(anything() if chance(awkwardness / 8) else element.call())
	return list


func _packed(list: Variant, element: Callable) -> Variant:
	for _index: int in pick([0, 1, 2, 2, 4]):
		list.append(element.call())
	return list
