class_name Hud
extends Node
## Keeps the panels and banners of the game's scene in step with the battle.

const MODES := {
	Navigator.Mode.MIXED: "Each its own way",
	Navigator.Mode.LINES: "All on Bresenham lines",
	Navigator.Mode.ROUTES: "All on A* routes",
}
const TIPS: Array[String] = [
	"Monsters will come from the red ring.\nClick near the beacon to build towers.",
	"Seekers go round walls.\nWall them into a lane that your towers can see.",
	"Mites come in packs.\nA pulsar hits them all at once.",
	"A brute needs a gap two cells wide.\nIf you leave none, it makes one.",
	"Click a tower or a pulsar to upgrade it.\nA few strong guns do not block each other's sight.",
	"Rammers never turn aside.\nA wall holds them still while your towers fire.",
	"Mud in a narrow gap holds monsters under fire.",
]

var battle: Battle
var is_paused := false

@onready var _counts: Array[Label] = [%RammerCount, %SeekerCount, %MiteCount, %BruteCount]


func _process(_delta: float) -> void:
	var waves := battle.waves
	var is_waiting := waves.is_resting() and not battle.is_over()
	%Health.value = float(battle.health) / Battle.FULL_HEALTH
	%HealthText.text = "%d / %d" % [battle.health, Battle.FULL_HEALTH]
	%Energy.text = str(battle.energy)
	%Wave.text = "%d / %d" % [waves.number + int(is_waiting), Waves.TABLE.size()]
	%CallWave.disabled = not is_waiting
	%CallWave.text = "%d on the field" % battle.monsters.size()
	if is_waiting:
		%CallWave.text = "Start now, +%d  [Space]" % battle.early_bonus()
	%Roster.text = "IN THE NEXT WAVE" if is_waiting else "IN THIS WAVE"
	for breed: VoidMonster.Breed in VoidMonster.Breed.values():
		var count := waves.count(breed)
		_counts[breed].text = "× %d" % count if count > 0 else ""
	%Restart.text = "Restart  [R]" if %Doubt.is_stopped() else "Again to give up  [R]"
	%Mode.text = MODES[battle.navigator.mode]
	%Banner.text = _banner_text()
	%Banner.visible = not %Banner.text.is_empty()
	%Ending.visible = battle.is_over()


func show_ending() -> void:
	var is_won := battle.outcome == Battle.Outcome.WON
	%Verdict.text = "The beacon shines on" if is_won else "The beacon has gone dark"
	%Verdict.add_theme_color_override("font_color", Palette.HONEY if is_won else Palette.RED)
	var held := battle.waves.number - int(not is_won)
	var figures := [held, Waves.TABLE.size(), battle.kills]
	%Score.text = "Waves held: %d of %d\nMonsters destroyed: %d" % figures


func _banner_text() -> String:
	var waves := battle.waves
	if battle.is_over():
		return ""
	if is_paused:
		return "Paused. You can still build."
	if not waves.is_resting():
		return ""
	var countdown := "Wave %d in %d s" % [waves.number + 1, ceili(waves.rest)]
	return countdown + "\n" + TIPS[waves.number] if waves.number < TIPS.size() else countdown
