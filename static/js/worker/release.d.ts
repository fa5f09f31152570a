/**
 * The release that this worker caches. The server prepends this constant to the worker's source:
 * see `service_worker` in app/web/installable.py.
 */
declare const RELEASE: {
  name: string;
  languages: string[];
  pages: string[];
  assets: string[];
  lessonSwitches: string[];
};
