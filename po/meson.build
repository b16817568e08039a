i18n.gettext('dama')
