extends RefCounted
## A grid that all threads share, and the costs of its last revisions, to check any answer against.

const REGION := Rect2i(-30, -50, 90, 70)
const REVISIONS_KEPT := 128

var grid := PathGrid.create(REGION, PathGrid.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES)
var is_prepared: bool

## Held for an edit and its record together. Queries never take it.
var _mutex := Mutex.new()
## Row by row, with 0 for a wall.
var _costs := PackedFloat64Array()
var _history: Dictionary[int, PackedFloat64Array] = {}


func _init(prepared: bool) -> void:
	is_prepared = prepared
	_costs.resize(REGION.get_area())
	_costs.fill(1.0)
	_record()


func fill(rect: Rect2i, cost: float) -> void:
	_mutex.lock()
	if rect.size == Vector2i.ONE:
		grid.set_cost(rect.position, cost)
	else:
		grid.fill_cost(rect, cost)
	var inside := rect.intersection(REGION)
	for y in range(inside.position.y, inside.end.y):
		for x in range(inside.position.x, inside.end.x):
			_costs[_index_of(Vector2i(x, y))] = cost
	_record()
	_mutex.unlock()


func save_and_load() -> void:
	_mutex.lock()
	grid.stored_data = grid.stored_data
	_record()
	_mutex.unlock()


## The engine's own search over the map of [param revision], or null if that is too long ago.
func oracle_at(revision: int, blocked_cells: Array) -> AStarGrid2D:
	_mutex.lock()
	var costs: PackedFloat64Array = _history.get(revision, PackedFloat64Array())
	_mutex.unlock()
	if costs.is_empty():
		return null
	var astar := AStarGrid2D.new()
	astar.region = REGION
	astar.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	astar.update()
	for index in costs.size():
		if costs[index] != 1.0:
			var cell := REGION.position + Vector2i(index % REGION.size.x, index / REGION.size.x)
			astar.set_point_weight_scale(cell, costs[index])
			astar.set_point_solid(cell, costs[index] == 0.0)
	for cell: Vector2i in blocked_cells:
		astar.set_point_solid(cell)
	return astar


func _record() -> void:
	_history[grid.get_revision()] = _costs.duplicate()
	if _history.size() > REVISIONS_KEPT:
		_history.erase(_history.keys()[0])


static func _index_of(cell: Vector2i) -> int:
	return (cell.y - REGION.position.y) * REGION.size.x + cell.x - REGION.position.x
