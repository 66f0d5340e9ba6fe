extends TestCase
## Holds the editor's help to the classes that the library really registers.

const ADDON := "res://addons/beeline/"
## The library's hidden class, which has no help page.
const RUNTIME := &"BeelineRuntime"

## A class's name -> {"method find_route": its help, ...}. The class's own help has the key "class".
var _help: Dictionary[String, Dictionary] = {}


func _init() -> void:
	for xml: String in ClassDB.class_call_static(RUNTIME, &"_get_help"):
		_read(xml)


func test_every_member_has_help() -> void:
	for type in _classes():
		for member in _members(type):
			var text: String = _help.get(type, {}).get(member, "")
			check(text.strip_edges() != "", "%s has no help for its %s" % [type, member])


func test_every_class_has_an_example_and_an_icon() -> void:
	var manifest := ConfigFile.new()
	manifest.load(ADDON + "beeline.gdextension")
	check(_classes().has("PathGrid"))
	for type in _classes():
		check("[codeblock" in _help.get(type, {}).get("class", ""), type + " has no example")
		var icon: String = manifest.get_value("icons", type, "")
		check(FileAccess.file_exists(ADDON + icon), type + " has no icon")


func test_every_link_leads_somewhere() -> void:
	var link := RegEx.create_from_string(r"\[(method|member|constant|signal) (?:(\w+)\.)?(\w+)\]")
	for type in _help:
		for found in link.search_all("".join(_help[type].values())):
			var target := found.get_string(2) if found.get_string(2) else type
			var member := found.get_string(1) + " " + found.get_string(3)
			check(member in _members(target), "%s links to %s" % [type, found.get_string()])


func _classes() -> Array[String]:
	var classes: Array[String] = []
	for type in ClassDB.get_class_list():
		if ClassDB.class_get_api_type(type) == ClassDB.API_EXTENSION and type != RUNTIME:
			classes.append(type)
	return classes


## What the help page lists. A property's getter and setter are shown with it.
func _members(type: String) -> Array[String]:
	var members: Array[String] = []
	var accessors: Array[StringName] = []
	for property in ClassDB.class_get_property_list(type, true):
		members.append("member " + property.name)
		accessors.append(ClassDB.class_get_property_getter(type, property.name))
		accessors.append(ClassDB.class_get_property_setter(type, property.name))
	for method in ClassDB.class_get_method_list(type, true):
		var is_private: bool = method.name[0] == "_" and not method.flags & METHOD_FLAG_VIRTUAL
		if not is_private and method.name not in accessors:
			members.append("method " + method.name)
	for constant in ClassDB.class_get_integer_constant_list(type, true):
		members.append("constant " + constant)
	for declared in ClassDB.class_get_signal_list(type, true):
		members.append("signal " + declared.name)
	return members


func _read(xml: String) -> void:
	var parser := XMLParser.new()
	parser.open_buffer(xml.to_utf8_buffer())
	var entries := {}
	var key := ""
	while parser.read() == OK:
		if parser.get_node_type() == XMLParser.NODE_TEXT:
			entries[key] = entries.get(key, "") + parser.get_node_data()
		elif parser.get_node_type() == XMLParser.NODE_ELEMENT:
			var element := parser.get_node_name()
			if element == "class":
				_help[parser.get_named_attribute_value("name")] = entries
				key = element
			elif element in ["method", "member", "constant", "signal"]:
				key = element + " " + parser.get_named_attribute_value("name")
