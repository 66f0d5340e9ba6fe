class_name Traffic
extends RefCounted
## How a set of routes loads the cells of a ring map.

## All routes meet at the centre, so no cell nearer than this counts as the busiest.
const HUB_RADIUS := 10.0

var routes: Array[PackedVector2Array]
## Cell -> how many routes cross it.
var loads := {}
var busiest_cell := Vector2i.ZERO
var busiest_load := 0
## How many routes reach the centre without meeting a wall.
var arrivals := 0


func _init(of_routes: Array[PackedVector2Array], walls: Dictionary) -> void:
	routes = of_routes
	for route in routes:
		var is_clear := not route.is_empty()
		for point in route:
			_count(point)
			is_clear = is_clear and not walls.has(Vector2i(point))
		arrivals += int(is_clear)


func _count(cell: Vector2i) -> void:
	loads[cell] = loads.get(cell, 0) + 1
	if loads[cell] > busiest_load and cell.length() >= HUB_RADIUS:
		busiest_cell = cell
		busiest_load = loads[cell]
