project(
  'dama',
  version: run_command('sed', '-n', 's/^version = "\\(.*\\)"/\\1/p', files('Cargo.toml'), check: true).stdout().strip(),
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0',
  default_options: ['buildtype=release'],
)

gnome = import('gnome')
i18n = import('i18n')

dependency('gtk4', version: '>= 4.8')
dependency('libadwaita-1', version: '>= 1.2')
dependency('libpulse-simple')
cargo = find_program('cargo')

app_id = 'io.github.damagame.Dama'
datadir = get_option('datadir')
profile = get_option('buildtype') == 'debug' ? 'debug' : 'release'

programs = custom_target(
  'programs',
  output: ['dama', 'dama-cli'],
  depfile: 'dama.d',
  depend_files: ['Cargo.toml', 'Cargo.lock'],
  command: [
    find_program('build-aux/cargo-build'),
    cargo,
    meson.project_source_root(),
    meson.project_build_root(),
    profile,
  ],
  console: true,
  install: true,
  install_dir: get_option('bindir'),
)

subdir('data')

test(
  'cargo',
  cargo,
  args: ['test', '--locked', '--target-dir', meson.project_build_root() / 'target'],
  workdir: meson.project_source_root(),
  suite: 'code',
  is_parallel: false,
  timeout: 1800,
)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
