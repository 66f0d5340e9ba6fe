class_name RingMap
extends RefCounted
## One map, held by both Beeline and AStarGrid2D, and three ways from its ring to its centre.

enum Router { ENGINE, LINES, BEELINE }

const RADIUS := 30
const REGION := Rect2i(-RADIUS, -RADIUS, 2 * RADIUS + 1, 2 * RADIUS + 1)
const CENTER := Vector2i.ZERO

var grid := PathGrid.create(REGION)
var ring := LineTools.get_ring_cells(CENTER, RADIUS)
## The solid cells, as keys.
var walls := {}

var _astar := AStarGrid2D.new()
var _line_mode: LineTools.LineMode


func _init() -> void:
	grid.origin = Vector2(-0.5, -0.5)
	_astar.region = REGION
	_astar.update()
	set_rules(false, false)


## Unless `is_euclidean`, the engine gets the heuristic that suits the directions best.
func set_rules(has_diagonals: bool, is_euclidean: bool) -> void:
	var heuristic := AStarGrid2D.HEURISTIC_MANHATTAN
	if has_diagonals:
		grid.diagonal_mode = PathGrid.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
		_astar.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
		_line_mode = LineTools.LINE_DIAGONAL
		heuristic = AStarGrid2D.HEURISTIC_OCTILE
	else:
		grid.diagonal_mode = PathGrid.DIAGONAL_MODE_NEVER
		_astar.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
		_line_mode = LineTools.LINE_ORTHOGONAL
	_astar.default_compute_heuristic = heuristic
	_astar.default_estimate_heuristic = (
		AStarGrid2D.HEURISTIC_EUCLIDEAN if is_euclidean else heuristic
	)


func scatter_walls(share: float, map_seed: int) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = map_seed
	for cell in LineTools.get_disc_cells(CENTER, RADIUS):
		set_wall(cell, random.randf() < share)


## The ring and the cells round the centre stay open.
func set_wall(cell: Vector2i, is_wall: bool) -> void:
	if cell.length() < 3.0 or cell.length() > RADIUS - 1.5:
		return
	grid.set_solid(cell, is_wall)
	_astar.set_point_solid(cell, is_wall)
	if is_wall:
		walls[cell] = true
	else:
		walls.erase(cell)


## A route from each cell of the ring, found one at a time on this thread.
func find_routes(router: Router) -> Array[PackedVector2Array]:
	var routes: Array[PackedVector2Array] = []
	for start in ring:
		match router:
			Router.ENGINE:
				routes.append(_astar.get_point_path(start, CENTER))
			Router.LINES:
				routes.append(LineTools.get_line_cells_packed(start, CENTER, _line_mode))
			Router.BEELINE:
				routes.append(grid.find_route(start, CENTER).get_points())
	return routes
