# Installation and packages.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
VERSION := $(shell sed -n 's/.*GR_VERSION "\(.*\)"/\1/p' lib/core/version.h)

TOOL_NAMES = $(notdir $(TOOLS))
ALL_TOOL_NAMES = $(notdir $(wildcard cmd/gr-*))
MAN_PAGES = $(TOOL_NAMES:%=$(BUILD)/man/%.1) $(BUILD)/man/grs.5
# The public headers are lib/graphrank.h and all that it includes.
PUBLIC_HEADERS = $(patsubst lib/%,%,$(filter lib/%,$(shell $(CC) $(GR_CPPFLAGS) -MM lib/graphrank.h)))
SHARE = $(DESTDIR)$(PREFIX)/share
COMPLETIONS = $(SHARE)/bash-completion/completions

$(BUILD)/man/%.1: $(BUILD)/bin/% man/help-to-man.awk
	@mkdir -p $(@D)
	$< --help | awk -v version=$(VERSION) -f man/help-to-man.awk > $@

$(BUILD)/man/grs.5: docs/stream.md man/markdown-to-man.awk
	@mkdir -p $(@D)
	awk -v version=$(VERSION) -f man/markdown-to-man.awk $< > $@

.PHONY: install uninstall dist deb
install: all $(MAN_PAGES) ## install under PREFIX (/usr/local), within DESTDIR if set
	install -D -t "$(DESTDIR)$(PREFIX)/bin" $(TOOLS)
	install -D -m 644 -t "$(DESTDIR)$(LIBDIR)" $(LIBRARY)
	for header in $(PUBLIC_HEADERS); do \
	  install -D -m 644 lib/$$header "$(DESTDIR)$(PREFIX)/include/graphrank/$$header" || exit; done
	sed 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@VERSION@|$(VERSION)|; s|@LIBS@|$(GR_LIBS)|' \
	  packaging/graphrank.pc.in | install -D -m 644 /dev/stdin "$(DESTDIR)$(LIBDIR)/pkgconfig/graphrank.pc"
	install -D -m 644 -t "$(SHARE)/man/man1" $(filter %.1,$(MAN_PAGES))
	install -D -m 644 -t "$(SHARE)/man/man5" $(filter %.5,$(MAN_PAGES))
	for tool in $(TOOL_NAMES); do \
	  install -D -m 644 packaging/completion.bash "$(COMPLETIONS)/$$tool" || exit; done
	install -D -m 644 -t "$(SHARE)/doc/graphrank" README.md CHANGELOG.md
	for file in $$(find docs examples -type f); do \
	  install -D -m 644 $$file "$(SHARE)/doc/graphrank/$$file" || exit; done

uninstall: ## remove what install put there
	for tool in $(ALL_TOOL_NAMES); do \
	  rm -f "$(DESTDIR)$(PREFIX)/bin/$$tool" "$(SHARE)/man/man1/$$tool.1" "$(COMPLETIONS)/$$tool"; done
	rm -f "$(DESTDIR)$(LIBDIR)/libgraphrank.a" "$(DESTDIR)$(LIBDIR)/pkgconfig/graphrank.pc" \
	  "$(SHARE)/man/man5/grs.5"
	rm -rf "$(DESTDIR)$(PREFIX)/include/graphrank" "$(SHARE)/doc/graphrank"

dist: ## pack the committed sources as build/graphrank-VERSION.tar.gz
	@mkdir -p $(BUILD)
	git archive --prefix=graphrank-$(VERSION)/ -o $(BUILD)/graphrank-$(VERSION).tar.gz HEAD

DEB = $(BUILD)/deb
deb: all $(MAN_PAGES) ## build a Debian package in build/
	rm -rf $(DEB) && mkdir -p $(DEB)/debian $(DEB)/root/DEBIAN && touch $(DEB)/debian/control
	$(MAKE) install PREFIX=/usr LIBDIR=/usr/lib DESTDIR=$(DEB)/root
	strip $(DEB)/root/usr/bin/* && strip --strip-debug $(DEB)/root/usr/lib/libgraphrank.a
	gzip -9n $(DEB)/root/usr/share/man/*/*
	depends=$$(cd $(DEB) && dpkg-shlibdeps -O root/usr/bin/*) && \
	sed "s/@VERSION@/$(VERSION)/; s/@ARCHITECTURE@/$$(dpkg --print-architecture)/; \
	  s/@DEPENDS@/$${depends#*=}/" packaging/control.in > $(DEB)/root/DEBIAN/control
	dpkg-deb --root-owner-group --build $(DEB)/root $(BUILD)
