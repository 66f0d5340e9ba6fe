class_name Navigator
extends RefCounted
## Moves monsters toward the beacon. Every line, route and field comes from Beeline.

## Each breed goes its own way, or all go one way.
enum Mode { MIXED, LINES, ROUTES }

## What a wall costs a monster that has no way round, in steps.
const SMASH_COST := 12.0

var mode := Mode.MIXED

var _board: Board
var _grid: PathGrid
var _field: PathField


func _init(board: Board) -> void:
	_board = board
	_grid = board.grid
	_field = _grid.create_field([Board.BEACON])


## Moves a monster for `delta` seconds. Returns the tile that stands in its way, if one does.
func advance(monster: VoidMonster, delta: float) -> Tile:
	plan(monster)
	monster.last_position = monster.position
	var stride := monster.speed * delta / _grid.get_cost(_grid.world_to_cell(monster.position))
	if monster.way == VoidMonster.Way.FIELD:
		_drift(monster, stride)
		return null
	return _walk(monster, stride)


## Finds the monster's way again, if the map or the mode has changed since it last did.
func plan(monster: VoidMonster) -> void:
	var way := _way_of(monster.breed)
	var is_planned := monster.revision >= 0 and way == monster.way
	# A line takes no notice of the map, and a field follows it by itself.
	if is_planned and (way != VoidMonster.Way.ROUTE or monster.revision == _grid.get_revision()):
		return
	monster.way = way
	monster.revision = _grid.get_revision()
	match way:
		VoidMonster.Way.LINE:
			monster.ahead = LineTools.get_line_cells(monster.cell, Board.BEACON).slice(1)
		VoidMonster.Way.ROUTE:
			monster.ahead = _find_route(monster).get_cells().slice(1)
		VoidMonster.Way.FIELD:
			monster.ahead.clear()


func _way_of(breed: VoidMonster.Breed) -> VoidMonster.Way:
	match mode:
		Mode.LINES:
			return VoidMonster.Way.LINE
		Mode.ROUTES:
			return VoidMonster.Way.ROUTE
	return VoidMonster.STATS[breed].way


func _find_route(monster: VoidMonster) -> PathRoute:
	var options := PathOptions.new()
	options.agent_size = monster.size
	var route := _grid.find_route(monster.cell, Board.BEACON, options)
	if route.is_found():
		return route
	# No gap is wide enough, so it makes one where that is cheapest.
	options.solid_cost = SMASH_COST
	return _grid.find_route(monster.cell, Board.BEACON, options)


func _drift(monster: VoidMonster, stride: float) -> void:
	monster.heading = _field.get_direction(monster.position)
	monster.position += monster.heading * stride
	monster.cell = _grid.world_to_cell(monster.position)
	monster.claim = monster.footprint_at(monster.cell)


func _walk(monster: VoidMonster, stride: float) -> Tile:
	var gap := monster.position.distance_to(monster.center_at(monster.cell))
	if gap <= stride and not monster.ahead.is_empty():
		monster.position = monster.center_at(monster.cell)
		monster.claim = monster.footprint_at(monster.cell)
		stride -= gap
		var crossed := monster.claim.merge(monster.footprint_at(monster.ahead[0]))
		var obstacle := _board.find_obstacle(crossed)
		if obstacle:
			monster.heading = monster.position.direction_to(obstacle.cell)
			return obstacle
		monster.claim = crossed
		monster.cell = monster.ahead.pop_front()
	var target := monster.center_at(monster.cell)
	# It faces a few cells on, so that a staircase of steps does not shake it.
	var far: Vector2i = monster.ahead[2] if monster.ahead.size() > 2 else Board.BEACON
	var facing := monster.position.direction_to(target.lerp(monster.center_at(far), 0.4))
	monster.heading = monster.heading.lerp(facing, 0.35)
	monster.position = monster.position.move_toward(target, stride)
	return null
