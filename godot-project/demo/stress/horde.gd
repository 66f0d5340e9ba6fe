class_name Horde
extends RefCounted
## Ten thousand monsters that follow one field. One unit of the world is one cell.

const COUNT := 10_000
const REGION := Rect2i(0, 0, 256, 256)
const GOAL := Vector2i(128, 128)
## Nothing is built this near the goal.
const PLAZA_RADIUS := 8.0
const SPAWN_RADIUS := 125
## Cells a second.
const SPEED := 14.0
## The longest step that a field's directions are good for.
const LONGEST_STEP := 0.25

var grid := PathGrid.create(REGION, PathGrid.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES)
var positions := PackedVector2Array()
var arrivals := 0
## Microseconds that Beeline took in the last call of `advance`.
var pathfinding_time := 0

var _field := grid.create_field([GOAL])
var _ring := LineTools.get_ring_cells(GOAL, SPAWN_RADIUS)


## Spreads the monsters over the open ground within the ring.
func populate() -> void:
	positions.clear()
	while positions.size() < COUNT:
		var point := Vector2(GOAL) + Vector2.from_angle(randf() * TAU) * randf() * SPAWN_RADIUS
		if _field.get_cost(Vector2i(point)) < INF:
			positions.append(point)


## Returns whether the cell may be edited: the ring and the plaza stay open.
func set_wall(cell: Vector2i, is_wall: bool) -> bool:
	var distance := cell.distance_to(GOAL)
	var is_editable := distance > PLAZA_RADIUS and distance < SPAWN_RADIUS - 2
	if is_editable:
		grid.set_solid(cell, is_wall)
	return is_editable


func advance(delta: float) -> void:
	var start := Time.get_ticks_usec()
	var directions := _field.get_directions(positions)
	pathfinding_time = Time.get_ticks_usec() - start
	var stride := minf(SPEED * delta, LONGEST_STEP)
	for index in COUNT:
		if directions[index]:
			positions[index] += directions[index] * stride
		else:
			_stand(index)


## A monster with nowhere to go has arrived, lies under a new wall, or is shut in and waits.
func _stand(index: int) -> void:
	var cell := Vector2i(positions[index])
	arrivals += int(cell == GOAL)
	if cell == GOAL or grid.is_solid(cell):
		positions[index] = Vector2(_ring.pick_random()) + Vector2(randf(), randf())
