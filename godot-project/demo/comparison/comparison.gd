class_name Comparison
extends Control
## The same ring routed by AStarGrid2D, by lines and by Beeline's A*, side by side.

const WALL_SHARE := 0.05

var _map := RingMap.new()
var _map_seed := 0
var _is_stale := true

@onready var panes: Array[ComparisonPane] = [%Engine, %Lines, %Beeline]


func _ready() -> void:
	for pane in panes:
		pane.stage.stroked.connect(_on_stroked)
	%Scatter.pressed.connect(_scatter.bind(WALL_SHARE))
	%Clear.pressed.connect(_scatter.bind(0.0))
	%Diagonals.pressed.connect(_set_rules)
	%Euclidean.pressed.connect(_set_rules)
	%Clock.timeout.connect(_measure)
	_scatter(WALL_SHARE)


func _process(_delta: float) -> void:
	if _is_stale:
		_is_stale = false
		for pane in panes:
			pane.survey(_map)
		_measure()


func _measure() -> void:
	for pane in panes:
		pane.measure(_map)


func _scatter(share: float) -> void:
	_map_seed += 1
	_map.scatter_walls(share, _map_seed)
	_is_stale = true


func _set_rules() -> void:
	_map.set_rules(%Diagonals.button_pressed, %Euclidean.button_pressed)
	_is_stale = true


func _on_stroked(from: Vector2, to: Vector2, erases: bool, _is_click: bool) -> void:
	var first := _map.grid.world_to_cell(from / TrafficView.CELL)
	var last := _map.grid.world_to_cell(to / TrafficView.CELL)
	for cell in LineTools.get_line_cells(first, last, LineTools.LINE_ORTHOGONAL):
		_map.set_wall(cell, not erases)
	_is_stale = true
