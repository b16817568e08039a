bindir = get_option('prefix') / get_option('bindir')
on_path = bindir in ['/usr/bin', '/usr/local/bin', '/usr/games', '/app/bin']
desktop_file = i18n.merge_file(
  type: 'desktop',
  input: configure_file(
    input: app_id + '.desktop.in',
    output: '@PLAINNAME@',
    configuration: {'command': on_path ? 'dama' : '"@0@"'.format(bindir / 'dama')},
  ),
  output: app_id + '.desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)

# AppStream demands a homepage. While there is none, a copy with a reserved address is validated.
homepage = get_option('homepage')
metainfo = {}
foreach name, address : {app_id: homepage, 'validated': homepage == '' ? 'https://example.org' : homepage}
  metainfo += {
    name: i18n.merge_file(
      input: configure_file(
        input: app_id + '.metainfo.xml.in',
        output: name + '.metainfo.xml.in',
        configuration: {
          'version': meson.project_version(),
          'homepage': address,
          'begin_addresses': address == '' ? '<!--' : '',
          'end_addresses': address == '' ? '-->' : '',
        },
      ),
      output: name == app_id ? name + '.metainfo.xml' : name + '.xml',
      po_dir: '../po',
      install: name == app_id,
      install_dir: datadir / 'metainfo',
    ),
  }
endforeach

install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: datadir / 'mime/packages')
install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')

foreach program : ['dama', 'dama-cli']
  install_man(
    configure_file(
      input: 'man' / program + '.6.in',
      output: program + '.6',
      configuration: {'version': meson.project_version()},
    ),
  )
endforeach

completions = {
  'bash': ['dama-cli', 'bash-completion/completions'],
  'fish': ['dama-cli.fish', 'fish/vendor_completions.d'],
  'zsh': ['_dama-cli', 'zsh/site-functions'],
}
foreach shell, place : completions
  custom_target(
    shell + '-completions',
    output: place[0],
    command: ['env', programs[1].full_path(), 'completions', shell],
    depends: programs,
    capture: true,
    install: true,
    install_dir: datadir / place[1],
  )
endforeach

validators = {
  'desktop-file-validate': [desktop_file],
  'appstreamcli': ['validate', '--no-net', '--explain', metainfo['validated']],
  'glib-compile-schemas': ['--strict', '--dry-run', meson.current_source_dir()],
}
foreach name, args : validators
  validator = find_program(name, required: false)
  if validator.found()
    test(name, validator, args: args, suite: 'data')
  endif
endforeach
