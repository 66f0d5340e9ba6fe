extends Node2D
## Two searches at once, each on a budget of its own, over a graph written in GDScript.

const STARTS: Array[int] = [0, 60]
const WORK_PER_FRAME: Array[int] = [1, 4]
const COLORS: Array[Color] = [Color("4fdcff"), Color("ff5470")]

var _roads := Roads.new()
var _goal := 35
var _searches: Array[PathSearch] = []


## Waypoints on a shaken lattice, with a road between any two that are near each other.
class Roads:
	extends PathGraph

	var points := PackedVector2Array()
	var neighbors: Array[Array] = []

	func _init() -> void:
		var random := RandomNumberGenerator.new()
		random.seed = 3
		for row in 6:
			for column in 12:
				var shake := Vector2(random.randf(), random.randf()) * 50.0
				points.append(Vector2(column, row) * 84.0 + shake)
		for node in points.size():
			neighbors.append(range(points.size()).filter(_is_near.bind(node)))

	func _is_near(other: int, node: int) -> bool:
		return other != node and points[node].distance_to(points[other]) < 110.0

	func _is_valid_node(node: int) -> bool:
		return node >= 0 and node < points.size()

	func _get_neighbor_count(node: int) -> int:
		return neighbors[node].size()

	func _get_neighbor(node: int, index: int) -> int:
		return neighbors[node][index]

	func _get_step_cost(from_node: int, to_node: int) -> float:
		return points[from_node].distance_to(points[to_node])

	func _estimate(from_node: int, goal_node: int) -> float:
		return points[from_node].distance_to(points[goal_node])


func _ready() -> void:
	_begin_searches()


func _process(_delta: float) -> void:
	var reports := PackedStringArray()
	for index in _searches.size():
		var search := _searches[index]
		if search.is_pending():
			search.step(WORK_PER_FRAME[index])
		var state := "searching" if search.is_pending() else "done"
		reports.append("%s: %s, %d units" % [["Blue", "Red"][index], state, search.work_done])
	%Status.text = "        ".join(reports)
	queue_redraw()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		var click: Vector2 = make_input_local(event).position
		for node in _roads.points.size():
			if click.distance_to(_roads.points[node]) < click.distance_to(_roads.points[_goal]):
				_goal = node
		_begin_searches()


func _begin_searches() -> void:
	_searches = [_roads.begin_search(STARTS[0], _goal), _roads.begin_search(STARTS[1], _goal)]


func _draw() -> void:
	var points := _roads.points
	for node in points.size():
		for neighbor: int in _roads.neighbors[node]:
			draw_line(points[node], points[neighbor], Color("2b3763"), 2.0, true)
	for point in points:
		draw_circle(point, 6.0, Color("8293c4"))
	for index in _searches.size():
		var nodes := _searches[index].get_route().get_nodes()
		for step in range(1, nodes.size()):
			draw_line(
				points[nodes[step - 1]], points[nodes[step]], COLORS[index], 8 - 5 * index, true
			)
		var start := points[STARTS[index]]
		draw_circle(start, 12.0, COLORS[index])
		if _searches[index].is_pending():
			var turn := _searches[index].work_done * 0.1
			draw_arc(start, 20.0, turn, turn + 4.0, 24, COLORS[index], 3.0, true)
	draw_circle(points[_goal], 12.0, Color("ffc83d"))
