class_name Board
extends RefCounted
## The tiles round the beacon, the grid that mirrors them, and what they light up.
## One unit of the world is one cell, and the beacon is at the origin.

signal changed

const BEACON := Vector2i.ZERO
## Nothing is built here, so that the widest monster has room at the beacon.
const PLAZA := Rect2i(-1, -1, 3, 3)
const REGION := Rect2i(-17, -17, 35, 35)
const SPAWN_RADIUS := 14
const BUILD_RADIUS := 11
const LIGHT_RADIUS := 6
const MUD_COST := 3.0

var grid := PathGrid.create(REGION, PathGrid.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES)
var spawn_ring := LineTools.get_ring_cells(BEACON, SPAWN_RADIUS)
## Cell -> Tile.
var tiles := {}
var guns: Array[Tile] = []
## A byte for each cell of the region: 255 where the fog has lifted.
var light: PackedByteArray


func _init() -> void:
	grid.origin = Vector2(-0.5, -0.5)
	_look_around()


## Drops a rock at random, at least `nearest` from the beacon. Returns null if it finds no room.
func drop_rock(random: RandomNumberGenerator, nearest: float) -> Tile:
	var distance := random.randf_range(nearest, BUILD_RADIUS)
	var cell := grid.world_to_cell(Vector2.from_angle(random.randf() * TAU) * distance)
	if tiles.has(cell) or would_seal(cell, []):
		return null
	add(Tile.new(Tile.Kind.ROCK, cell))
	return tiles[cell]


func add(tile: Tile) -> void:
	tiles[tile.cell] = tile
	if tile.kind == Tile.Kind.MUD:
		grid.set_cost(tile.cell, MUD_COST)
	else:
		grid.set_solid(tile.cell)
	if tile.is_gun():
		guns.append(tile)
	elif tile.kind == Tile.Kind.WALL:  # Walls are low. Rocks and guns block sight.
		grid.set_sight(tile.cell, PathGrid.SIGHT_CLEAR)
	_look_around()


func remove(tile: Tile) -> void:
	tiles.erase(tile.cell)
	guns.erase(tile)
	grid.set_cost(tile.cell, 1.0)
	grid.set_sight(tile.cell, PathGrid.SIGHT_AUTO)
	_look_around()


func is_within_bounds(cell: Vector2i) -> bool:
	return roundi(cell.length()) <= BUILD_RADIUS


func is_lit(cell: Vector2i) -> bool:
	return REGION.has_point(cell) and light[grid.cell_to_node(cell)] > 0


## Would a wall here cut the beacon off from the spawn ring, or from one of the `walkers`?
func would_seal(cell: Vector2i, walkers: Array[Vector2i]) -> bool:
	# The ring lies beyond all building, so one of its cells speaks for the rest.
	return grid.would_block([cell], walkers + [spawn_ring[0]], [BEACON])


## Any one tile that stops a monster from crossing `area`, or null.
func find_obstacle(area: Rect2i) -> Tile:
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			if grid.is_solid(Vector2i(x, y)):
				return tiles[Vector2i(x, y)]
	return null


## The cells that a gun of this kind would cover from `cell`.
func find_covered(kind: Tile.Kind, cell: Vector2i) -> Array[Vector2i]:
	return LineTools.get_visible_cells(grid, cell, Tile.reach_of(kind))


func _look_around() -> void:
	var lamps: Array[Vector2i] = [BEACON]
	for tile: Tile in tiles.values():
		if tile.kind != Tile.Kind.ROCK:
			lamps.append(tile.cell)
	light = LineTools.get_visibility_mask(grid, lamps, LIGHT_RADIUS)
	for gun in guns:
		gun.covered.clear()
		for cell in find_covered(gun.kind, gun.cell):
			gun.covered[cell] = true
	changed.emit()
