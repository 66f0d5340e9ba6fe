extends BenchSuite
## Reading and writing one cell a call. The figures include GDScript's loop.

const SIDE := 512
const CALLS := 50_000
const ROUNDS := 5
const MOST_NANOSECONDS := 500.0

var _cells: Array[Vector2i] = []
var _grid: PathGrid
var _astar: AStarGrid2D


func bench_calls() -> void:
	heading("One random cell a call on a 512x512 map")
	var map := BenchMap.new("open", Vector2i(SIDE, SIDE))
	_grid = map.to_grid(true)
	_astar = map.to_astar(true)
	for _call in CALLS:
		_cells.append(maker.any_cell(map))
	_measure("set_solid", _set_solid, _engine_set_solid, 2)
	_measure("set_cost", _set_cost, _engine_set_cost, 2)
	_measure("is_solid", _is_solid, _engine_is_solid, 1)
	_measure("get_cost", _get_cost, _engine_get_cost, 1)


func _measure(label: String, ours: Callable, theirs: Callable, passes: int) -> void:
	var our_time := 1000 * time(ours, passes * CALLS, ROUNDS)
	var their_time := 1000 * time(theirs, passes * CALLS, ROUNDS)
	limit(label, our_time, MOST_NANOSECONDS, "ns", their_time)
	chart(label + ", one cell a call", [their_time / our_time], [their_time / MOST_NANOSECONDS])


## A write is made and then undone, so that it changes the map in every round.
func _set_solid() -> void:
	for solid: bool in [true, false]:
		for cell in _cells:
			_grid.set_solid(cell, solid)


func _engine_set_solid() -> void:
	for solid: bool in [true, false]:
		for cell in _cells:
			_astar.set_point_solid(cell, solid)


func _set_cost() -> void:
	for cost: float in [3.0, 1.0]:
		for cell in _cells:
			_grid.set_cost(cell, cost)


func _engine_set_cost() -> void:
	for cost: float in [3.0, 1.0]:
		for cell in _cells:
			_astar.set_point_weight_scale(cell, cost)


func _is_solid() -> void:
	for cell in _cells:
		_grid.is_solid(cell)


func _engine_is_solid() -> void:
	for cell in _cells:
		_astar.is_point_solid(cell)


func _get_cost() -> void:
	for cell in _cells:
		_grid.get_cost(cell)


func _engine_get_cost() -> void:
	for cell in _cells:
		_astar.get_point_weight_scale(cell)
