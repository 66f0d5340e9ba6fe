extends BenchSuite
## Lines of cells beside Geometry2D.bresenham_line.

const LINES := 2000
const ROUNDS := 7


func bench_lines() -> void:
	heading("Lines at every angle")
	for length: int in [10, 50, 200]:
		var ends := _ends(length)
		for end in ends:
			var sizes := [
				Geometry2D.bresenham_line(Vector2i.ZERO, end).size(),
				LineTools.get_line_cells(Vector2i.ZERO, end).size(),
				LineTools.get_line_cells_packed(Vector2i.ZERO, end).size(),
			]
			verify(sizes.count(length) == 3, "the lines to %s have %s cells" % [end, sizes])
		var theirs := time(_engine_lines.bind(ends), LINES, ROUNDS)
		var cells := time(_cell_lines.bind(ends), LINES, ROUNDS)
		var packed := time(_packed_lines.bind(ends), LINES, ROUNDS)
		compare("get_line_cells, %d cells" % length, cells, theirs, 1)
		var target := 10.0 if length == 200 else NO_TARGET
		compare("get_line_cells_packed, %d cells" % length, packed, theirs, target)
		if length == 200:
			chart("A line of 200 cells, packed", [theirs / packed], [target])


## Ends of lines from the origin that have [param length] cells.
func _ends(length: int) -> Array[Vector2i]:
	var ends: Array[Vector2i] = []
	for _line in LINES:
		var way := Vector2.from_angle(maker.random.randf() * TAU)
		ends.append(Vector2i((way * (length - 1) / maxf(absf(way.x), absf(way.y))).round()))
	return ends


func _engine_lines(ends: Array[Vector2i]) -> void:
	for end in ends:
		Geometry2D.bresenham_line(Vector2i.ZERO, end)


func _cell_lines(ends: Array[Vector2i]) -> void:
	for end in ends:
		LineTools.get_line_cells(Vector2i.ZERO, end)


func _packed_lines(ends: Array[Vector2i]) -> void:
	for end in ends:
		LineTools.get_line_cells_packed(Vector2i.ZERO, end)
