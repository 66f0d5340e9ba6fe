extends Node2D
## A unit walks on two tile map layers, whose tile set says what is dear and what is a wall.

## Pixels a second, on ground that costs 1.
const SPEED := 220.0

var _grid: PathGrid
var _points: PackedVector2Array

@onready var _unit: Node2D = %Unit
@onready var _view: PathGridView = %View


func _ready() -> void:
	_grid = PathGrid.from_tile_map_layers(
		[%Ground, %Walls], PathGrid.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	)
	_view.grid = _grid
	_walk_to(Vector2i(21, 2))


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed:
		if event.button_index == MOUSE_BUTTON_LEFT:
			_walk_to(_grid.world_to_cell(%Ground.make_input_local(event).position))
		elif event.button_index == MOUSE_BUTTON_RIGHT:
			_view.visible = not _view.visible


func _process(delta: float) -> void:
	if _points:
		var cost := _grid.get_cost(_grid.world_to_cell(_points[0]))
		_unit.position = _unit.position.move_toward(_points[0], SPEED * delta / cost)
		if _unit.position == _points[0]:
			_points.remove_at(0)


func _walk_to(goal: Vector2i) -> void:
	var route := _grid.find_route(_grid.world_to_cell(_unit.position), goal)
	_points = route.get_points()
	_view.route = route
	%Status.text = "A route at a cost of %.1f" % route.cost if route.is_found() else "No route"
