extends Node3D
## A cube walks a maze. A grid lies in the XZ plane, so a route's points are ready for 3D.

const MAP := """
#####################
#.....#.......#.....#
#.###.#.#####.#.###.#
#.#...#.#...#...#...#
#.#.###.#.#.#####.###
#.#.....#.#.....#...#
#.#######.#####.###.#
#...#.....#...#.....#
###.#.#####.#.#####.#
#.....#.....#.......#
#####################
"""
## Cells a second.
const SPEED := 5.0

var _grid := PathGrid.from_text(MAP)
var _points := PackedVector3Array()

@onready var _cube: Node3D = $Cube


func _ready() -> void:
	for node in _grid.region.get_area():
		var cell := _grid.node_to_cell(node)
		if _grid.is_solid(cell):
			var wall: Node3D = $Wall.duplicate()
			wall.position = Vector3(cell.x + 0.5, 0.0, cell.y + 0.5)
			add_child(wall)
	_walk_to(Vector2i(7, 9))


func _process(delta: float) -> void:
	if not _points.is_empty():
		_cube.position = _cube.position.move_toward(_points[0], SPEED * delta)
		if _cube.position == _points[0]:
			_points.remove_at(0)
		%Status.text = "%d cells to go" % _points.size() if _points else "Arrived"


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		var camera: Camera3D = $Camera
		var hit: Variant = Plane.PLANE_XZ.intersects_ray(
			camera.project_ray_origin(event.position), camera.project_ray_normal(event.position)
		)
		if hit != null:
			_walk_to(_grid.find_nearest_open(_cell_at(hit)))


func _walk_to(goal: Vector2i) -> void:
	var route := _grid.find_route(_cell_at(_cube.position), goal)
	if route.is_found():
		_points = route.get_points_3d()
		$Goal.position = _points[-1]


func _cell_at(point: Vector3) -> Vector2i:
	return _grid.world_to_cell(Vector2(point.x, point.z))
