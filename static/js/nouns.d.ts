// Global types for the page's scripts, declared here so that no script has to import them. The
// API's types are in the `Api` namespace, in api.d.ts.

type Rule = Api.Rule;
type Timeline = Api.Timeline;
type Game = import("./sync/games.js").Game;
type LoadedGame = import("./game/cursor.js").LoadedGame;
type Scene = import("./game/scene.js").Scene;
type Words = import("./view/words.js").Words;
type Point = import("./view/table/geometry.js").Point;

/**
 * The parts of the game's page. A part is an object that a factory such as `createGames` returns.
 * Each factory receives the parts that it depends on, under these names.
 */
interface Parts {
  // The platform.
  request: typeof import("./platform/api.js").request;
  time: typeof import("./platform/time.js").time;
  store: import("./platform/store.js").Store;
  tabStore: import("./platform/store.js").Store;
  cookiesEnabled: boolean;
  /** The settings in the page's URL. */
  urlSettings: Api.Settings;

  // Made in game/core.js.
  changes: ReturnType<typeof import("./sync/changes.js").createChanges>;
  games: ReturnType<typeof import("./sync/games.js").createGames>;
  settings: ReturnType<typeof import("./sync/settings.js").createSettings>;
  records: ReturnType<typeof import("./sync/records.js").createRecords>;
  server: ReturnType<typeof import("./sync/server.js").createServer>;
  sync: ReturnType<typeof import("./sync/scheduler.js").createSync>;
  timelines: ReturnType<typeof import("./game/timelines.js").createTimelines>;
  bookmarks: ReturnType<typeof import("./game/bookmarks.js").createBookmarks>;
  session: ReturnType<typeof import("./game/session.js").createSession>;
  finder: ReturnType<typeof import("./game/finder.js").createFinder>;
  dealer: ReturnType<typeof import("./game/dealer.js").createDealer>;
  follower: ReturnType<typeof import("./game/follower.js").createFollower>;
  command: import("./game/commands.js").Command;

  // Made in view/view.js.
  words: Words;
  table: ReturnType<typeof import("./view/table/table.js").createTable>;
  motion: ReturnType<typeof import("./view/table/motion.js").createMotion>;
  sound: ReturnType<typeof import("./view/audio/sound.js").createSound>;
  voice: ReturnType<typeof import("./view/audio/voice.js").createVoice>;
  focus: ReturnType<typeof import("./view/focus.js").createFocus>;
  dialogs: ReturnType<typeof import("./view/dialogs.js").createDialogs>;

  // Made in dialogs/index.js.
  language: ReturnType<typeof import("./dialogs/language.js").createLanguage>;
  history: ReturnType<typeof import("./dialogs/history.js").createHistory>;
}

/** The type of a parameter that holds only the named parts, as in `Needs<"store" | "games">`. */
type Needs<Name extends keyof Parts> = Pick<Parts, Name>;
