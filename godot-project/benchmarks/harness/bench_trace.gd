class_name BenchTrace
extends RefCounted
## A map that is edited between its queries.

const MovingAi := preload("moving_ai.gd")
## As in the published trace.
const EXPLORED_SIZE := Vector2i(281, 209)
const PATCH_SIDE := 8
const QUERIES_A_PATCH := 5

## As it is before the first edit, with all the queries.
var map: BenchMap
## A query's number -> the patches, each a [BenchTrace.Patch], that are stamped just before it.
var patches: Dictionary[int, Array] = {}


## New walls and open cells for a rectangle.
class Patch:
	var rect: Rect2i
	var costs: PackedFloat64Array

	func _init(corner: Vector2i, cells: BenchMap) -> void:
		rect = Rect2i(corner, cells.size)
		costs = cells.costs

	## Calls [param set_solid] with each cell and whether it is a wall.
	func stamp(set_solid: Callable) -> void:
		var index := 0
		for y in range(rect.position.y, rect.end.y):
			for x in range(rect.position.x, rect.end.x):
				set_solid.call(Vector2i(x, y), costs[index] == 0.0)
				index += 1


func _init(first_map: BenchMap) -> void:
	map = first_map


## Reads a NAME.scen of the Grid-based Path Planning Competition, and the patches beside it.
## It begins on open ground. "P _ n x y" stamps a patch; "Q _ x y x y length" is a query.
static func read(path: String) -> BenchTrace:
	var lines := MovingAi.read_lines(path)
	if lines.size() < 6 or lines[5] != "commands":
		push_error("%s is no trace: its sixth line must be 'commands'" % path)
		return null
	var size := Vector2i(lines[2].to_int(), lines[1].to_int())
	var trace := BenchTrace.new(BenchMap.new(path.get_file().get_basename(), size))
	var shapes := _read_shapes(path.get_base_dir().path_join(lines[4].trim_prefix("patch ")))
	for line in lines:
		var fields := line.split(" ")
		if fields[0] == "P":
			var patch := Patch.new(_cell(fields, 3), shapes[int(fields[2])])
			trace.patches.get_or_add(trace.map.starts.size(), []).append(patch)
		elif fields[0] == "Q":
			trace.map.starts.append(_cell(fields, 2))
			trace.map.goals.append(_cell(fields, 4))
			trace.map.lengths.append(float(fields[6]))
	return trace


## Open ground on which caves come to light, patch by patch.
static func explored(maker: MapMaker, query_count: int) -> BenchTrace:
	var caves := maker.caves(24).part(Rect2i(Vector2i.ZERO, EXPLORED_SIZE))
	maker.add_queries(caves, query_count)
	var trace := BenchTrace.new(caves.copy())
	trace.map.title = "explored caves"
	trace.map.costs.fill(1.0)
	for query in range(0, query_count, QUERIES_A_PATCH):
		var corner := maker.any_cell(caves)
		var rect := Rect2i(corner, Vector2i.ONE * PATCH_SIDE).intersection(caves.region())
		trace.patches[query] = [Patch.new(corner, caves.part(rect))]
	return trace


## A cell is opened or closed before each of the map's queries.
static func restless(maker: MapMaker, source: BenchMap) -> BenchTrace:
	var trace := BenchTrace.new(source)
	for cell in maker.cells_to_flip(source, source.starts.size()):
		var flipped := source.part(Rect2i(cell, Vector2i.ONE))
		flipped.flip(Vector2i.ZERO)
		trace.patches[trace.patches.size()] = [Patch.new(cell, flipped)]
	return trace


## Calls [param stamp] with each patch and [param query] with each query's number, in order.
func play(stamp: Callable, query: Callable) -> void:
	for index in map.starts.size():
		if index in patches:
			for patch: Patch in patches[index]:
				stamp.call(patch)
		query.call(index)


static func _read_shapes(path: String) -> Array[BenchMap]:
	var shapes: Array[BenchMap] = []
	var lines := MovingAi.read_lines(path)
	for index in lines.size():
		if lines[index] == "map":
			var height := lines[index - 2].to_int()
			shapes.append(MovingAi.from_rows("patch", lines.slice(index + 1, index + 1 + height)))
	return shapes


static func _cell(fields: PackedStringArray, first: int) -> Vector2i:
	return Vector2i(int(fields[first]), int(fields[first + 1]))
