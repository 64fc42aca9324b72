const words = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

const TEXT_EXTENSIONS = words(`
  ada adb adoc ads ahk applescript asm asp aspx astro awk bas bash bat bazel bicep bzl c c++ cabal capnp cbl cc cfg cfm
  cgi cjs cl clj cljc cljs cls cmake cmd cnf cob coffee conf config cpp cr cs csh cshtml csproj css csv csx cts cu cue
  cuh cxx d dart dhall diff dockerfile edn ejs el elm env erb erl ex exs f f90 f95 fish fs fsi fsproj fsx gd gemspec
  gleam glsl go gql gradle graphql groovy gyp h h++ haml hbs hcl hh hlsl hpp hrl hs htm html hx hxx in inc ini inl ino
  ipynb j2 java jinja jl js json json5 jsonc jsonl jsonnet jsp jsx ksh kt kts lean less liquid lisp lock lua m m4 mak
  make markdown md mdx mjs mk ml mli mm mojo move mts mustache nim nix nsi nu odin pas patch pem php phtml pl pm po pp
  prisma properties props proto ps1 psd1 psm1 pth pug purs pxd py pyi pyw pyx qml r rake razor rb reg rego rkt rs rst ru
  s sass sbt sc scala scm scss service sh sln sml sol spec sql styl sv svelte svg swift t targets tcl templ tex tf
  tfvars thrift tmpl toml tpl ts tsv tsx twig txt v vb vba vbs vcxproj vhd vhdl vim vue wat wgsl wsf xaml xhtml xml xsd
  xsl xslt yaml yml zig zsh
`);

/** Whole names, or what comes before the first dot, as in `Dockerfile.dev` and `.env.local`. */
const TEXT_STEMS = words(`
  bash_profile bashrc brewfile caddyfile codeowners configure containerfile dockerfile dockerignore editorconfig env
  envrc gemfile gitattributes gitignore gitmodules gnumakefile htaccess jenkinsfile justfile license makefile npmrc
  pipfile pkgbuild podfile procfile rakefile readme tiltfile vagrantfile yarnrc zshrc
`);

const BINARY_EXTENSIONS = words(`
  7z a aac aar apk avi avif bc bin blend bmp br bz2 cab ckpt class cur dat db deb der dex dll dmg doc docx ds_store
  dylib ear efi eot epub exe fbx flac gguf gif glb gz h5 heic icns ico img ipa iso jar jks jmod jpeg jpg keystore lib
  lockb lz4 m4a mkv mo mov mp3 mp4 msi node npy npz nupkg o odp ods odt ogg onnx opus otf p12 pak parquet pb pdb pdf pfx
  pickle pkl png ppt pptx psd pt pyc pyd rar raw rlib rpm safetensors so sqlite sqlite3 swf tar tflite tga tgz tif tiff
  ttc ttf uasset umap war wasm wav webm webp whl woff woff2 xcf xls xlsx xz zip zst
`);

export type NameKind = "text" | "binary" | "unknown";

/** What a file's name claims about its content. */
export function nameKind(path: string): NameKind {
  const parts = path
    .slice(path.lastIndexOf("/") + 1)
    .toLowerCase()
    .split(".");
  const extension = parts.length > 1 ? (parts.at(-1) ?? "") : "";
  if (TEXT_EXTENSIONS.has(extension)) return "text";
  if (BINARY_EXTENSIONS.has(extension)) return "binary";
  return TEXT_STEMS.has(parts.find(Boolean) ?? "") ? "text" : "unknown";
}
