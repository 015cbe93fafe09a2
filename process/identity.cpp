#include "process/identity.hpp"

#if __has_include(<link.h>)

#include <cstring>
#include <link.h>
#include <span>
#include <string_view>

namespace zrule::process {
namespace {

std::string_view buildIdAmong(std::string_view notes, std::size_t alignment) {
    const auto aligned = [&](std::size_t size) { return (size + alignment - 1) / alignment * alignment; };
    ElfW(Nhdr) header{};
    while (notes.size() >= sizeof header) {
        std::memcpy(&header, notes.data(), sizeof header);
        const std::size_t content = aligned(sizeof header + header.n_namesz);
        if (header.n_type == NT_GNU_BUILD_ID && notes.substr(sizeof header).starts_with(ELF_NOTE_GNU)) {
            return notes.substr(content, header.n_descsz);
        }
        notes.remove_prefix(std::min(notes.size(), aligned(content + header.n_descsz)));
    }
    return {};
}

// The first object that the loader lists is the program, so this ends the listing.
int readFirstObject(dl_phdr_info* object, std::size_t /*size*/, void* identity) {
    for (const ElfW(Phdr) & segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
        if (segment.p_type == PT_NOTE) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
            const auto* notes = reinterpret_cast<const char*>(object->dlpi_addr + segment.p_vaddr);
            *static_cast<std::string*>(identity) +=
                buildIdAmong({notes, segment.p_memsz}, segment.p_align == 8 ? 8 : 4);
        }
    }
    return 1;
}

} // namespace

std::string identityOfProgram() {
    std::string identity;
    dl_iterate_phdr(readFirstObject, &identity);
    return identity;
}

} // namespace zrule::process

#else

std::string zrule::process::identityOfProgram() {
    return {};
}

#endif
