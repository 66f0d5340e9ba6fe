extends RefCounted
## Reads the Moving AI Lab's benchmark files: a NAME.map with its NAME.map.scen.

const OPEN_GROUND := ".GS"
const HEADER_LINES := 4


## Every map in [param folder], each with [param query_count] evenly spaced scenarios.
static func read_folder(folder: String, query_count: int) -> Array[BenchMap]:
	var maps: Array[BenchMap] = []
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "map":
			var rows := read_lines(folder.path_join(file)).slice(HEADER_LINES)
			var scenarios := read_lines(folder.path_join(file + ".scen")).slice(1)
			if rows.is_empty() or scenarios.is_empty():
				push_error("%s needs rows of cells, and scenarios in %s.scen" % [file, file])
				return []
			maps.append(from_rows(file.get_basename(), rows))
			_add_queries(maps[-1], scenarios, mini(query_count, scenarios.size()))
	if maps.is_empty():
		push_error("%s holds no .map file" % folder)
	return maps


static func read_lines(path: String) -> PackedStringArray:
	return FileAccess.get_file_as_string(path).replace("\r", "").split("\n", false)


static func from_rows(title: String, rows: PackedStringArray) -> BenchMap:
	var map := BenchMap.new(title, Vector2i(rows[0].length(), rows.size()))
	var cells := "".join(rows)
	for index in map.costs.size():
		map.costs[index] = 1.0 if cells[index] in OPEN_GROUND else 0.0
	return map


static func _add_queries(map: BenchMap, scenarios: PackedStringArray, count: int) -> void:
	for index in count:
		@warning_ignore("integer_division")
		var scenario := scenarios[index * scenarios.size() / count]
		# A scenario ends with its start, its goal and its length.
		var fields := scenario.replace("\t", " ").split(" ", false).slice(-5)
		map.starts.append(Vector2i(int(fields[0]), int(fields[1])))
		map.goals.append(Vector2i(int(fields[2]), int(fields[3])))
		map.lengths.append(float(fields[4]))
