const EXTENSIONS =
  /\.(?:py[iwx]?|pxd|ya?ml|mk|mak|make|l?hs|cabal|elm|purs|idr|agda|lean|fs[ix]?|nim(?:s|ble)?|(?:lit)?coffee|sass|styl|pug|jade|haml|slim|bzl|bazel|star|gd|mojo|sls|raml|rst|smk)(?:\.(?:in|j2|jinja2?|tmpl|tpl|erb|dist|example))?$/i;
const NAMES =
  /^(?:(?:GNU)?[Mm]akefile(?:\.\w+)?|[Jj]ustfile|(?:Snake|Tilt|Earth)file|SConstruct|SConscript|BUILD|WORKSPACE|BUCK)$/;

/** Whether indenting a line of this file differently can change what it does. */
export function indentationMatters(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return EXTENSIONS.test(name) || NAMES.test(name);
}
