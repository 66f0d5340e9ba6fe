extends TestCase

const MANIFEST := "res://addons/beeline/beeline.gdextension"


func test_the_extension_is_loaded() -> void:
	check(GDExtensionManager.is_extension_loaded(MANIFEST))
