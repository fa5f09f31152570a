// The types that the whole page speaks of, so that no script has to import them.
// The server's are under `Api`, in api.d.ts.

type Rule = Api.Rule;
type Timeline = Api.Timeline;
type Game = import("./sync/games.js").Game;
type LoadedGame = import("./game/cursor.js").LoadedGame;
type Scene = import("./game/scene.js").Scene;
type Core = import("./game/core.js").Core;
type Words = import("./view/words.js").Words;
type Point = import("./view/table/geometry.js").Point;
type Parts = Core & import("./view/view.js").View;
