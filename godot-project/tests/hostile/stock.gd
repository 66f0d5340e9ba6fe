extends Node
## The objects that calls are made on and with. What the calls return joins them.

const Member := preload("member.gd")
const Values := preload("values.gd")
const KEPT_PER_CLASS := 4

var _values: Values
var _objects: Dictionary[StringName, Array] = {}


## A ring of ten nodes, whose answers are as awkward as the arguments.
class FickleGraph:
	extends PathGraph

	var values: Values

	func _is_valid_node(node: int) -> bool:
		return node >= 0 and node < 10

	func _get_neighbor_count(_node: int) -> int:
		return -1 if values.chance(values.awkwardness / 4) else 2

	func _get_neighbor(node: int, index: int) -> int:
		return values.of_type(TYPE_INT) if index == 0 else (node + 1) % 10

	func _get_step_cost(_from_node: int, _to_node: int) -> float:
		return values.of_type(TYPE_FLOAT)

	func _estimate(from_node: int, goal_node: int) -> float:
		return 0.0 if from_node == goal_node else values.of_type(TYPE_FLOAT)


func _init(values: Values) -> void:
	_values = values
	for type in Member.classes():
		keep(ClassDB.instantiate(type))
	var graph := FickleGraph.new()
	graph.values = values
	keep(graph)
	keep(PathGrid.create(values.region))
	keep(_prepared_grid())
	keep(PathOptions.new())
	keep(_waypoints())
	for is_updated: bool in [false, true]:
		keep(_astar_grid(is_updated))
	for tile_set: TileSet in [null, _tile_set(), _tile_set()]:
		keep(_layer(tile_set))


## One of the class [param type], or of any for [code]Object[/code].
func any(type: StringName) -> Object:
	return _values.pick(_objects[_values.pick(_objects.keys()) if type == &"Object" else type])


## Takes in the objects in [param value]. It lets go of older ones, whatever still depends on them.
func keep(value: Variant) -> void:
	if value is Array and value.get_typed_builtin() == TYPE_OBJECT:
		for element: Variant in value.slice(0, 2):
			keep(element)
	elif value is Object:
		var kept: Array = _objects.get_or_add(value.get_class(), [])
		if kept.size() == KEPT_PER_CLASS:
			kept.remove_at(_values.random.randi() % KEPT_PER_CLASS)
		kept.append(value)
		if value is Node:
			add_child(value)


## Its walls and costs give the preparation something to learn.
func _prepared_grid() -> PathGrid:
	var region := _values.region.grow(_values.pick([0, 10]))
	var grid := PathGrid.create(region, _values.random.randi() % 4)
	var costs := PackedFloat64Array()
	var choices: Array = _values.pick([[0.0, 1.0, 1.0, 1.0], [0.0, 0.5, 1.0, 4.0]])
	for _cell in region.get_area():
		costs.append(_values.pick(choices))
	grid.set_costs(region, costs)
	grid.prepare()
	return grid


func _waypoints() -> PathWaypoints:
	var waypoints := PathWaypoints.new()
	for id in 10:
		waypoints.add_point(id, Vector3(id, id % 2, id % 3))
		if id > 0:
			waypoints.connect_points(id, _values.random.randi() % id)
	return waypoints


func _astar_grid(is_updated: bool) -> AStarGrid2D:
	var astar := AStarGrid2D.new()
	astar.region = Rect2i(-3, -3, 9, 9)
	if is_updated:
		astar.update()
		astar.set_point_weight_scale(Vector2i.ZERO, _values.pick([0.0, INF, NAN]))
	return astar


func _tile_set() -> TileSet:
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_L8))
	source.create_tile(Vector2i.ZERO)
	var tile_set := TileSet.new()
	tile_set.add_source(source, 0)
	tile_set.add_custom_data_layer()
	tile_set.set_custom_data_layer_name(0, _values.pick(["cost", "terrain", "solid", "opaque"]))
	source.get_tile_data(Vector2i.ZERO, 0).set_custom_data_by_layer_id(
		0, _values.pick([2, -1, NAN])
	)
	return tile_set


func _layer(tile_set: TileSet) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = tile_set
	for index in 5:
		layer.set_cell(Vector2i(index, index), 0, Vector2i.ZERO)
	return layer
