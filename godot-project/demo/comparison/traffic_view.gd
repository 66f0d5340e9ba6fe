class_name TrafficView
extends Node2D
## Draws routes over a heat map of their traffic.

const CELL := 8.0
## The load that gets the hottest colour, the same in every pane.
const HOTTEST := 40.0

@export var heat: Gradient

var _traffic: Traffic
var _walls: Dictionary


func _draw() -> void:
	if not _traffic:
		return
	draw_circle(Vector2.ZERO, (RingMap.RADIUS + 1) * CELL, Palette.FLOOR.darkened(0.4))
	for cell: Vector2i in _traffic.loads:
		draw_rect(_square(cell), heat.sample(_traffic.loads[cell] / HOTTEST))
	for route in _traffic.routes:
		if not route.is_empty():
			draw_polyline(Transform2D().scaled(Vector2.ONE * CELL) * route, Color(1, 1, 1, 0.1))
	for cell: Vector2i in _walls:
		var is_hit := _traffic.loads.has(cell)
		draw_rect(_square(cell), Palette.RED if is_hit else Palette.STONE)
	draw_texture_rect(Art.BEACON, _square(RingMap.CENTER).grow(1.5 * CELL), false)
	if _traffic.busiest_load > 0:
		draw_arc(_traffic.busiest_cell * CELL, 1.7 * CELL, 0.0, TAU, 32, Color.WHITE, 2.5, true)


func display(traffic: Traffic, walls: Dictionary) -> void:
	_traffic = traffic
	_walls = walls
	queue_redraw()


func _square(cell: Vector2) -> Rect2:
	return Rect2((cell - Vector2(0.5, 0.5)) * CELL, Vector2.ONE * CELL)
