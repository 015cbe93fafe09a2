#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace zrule::lang {

// A phrase as text with the places where a line may break, and the groups that should stay on one line if they can.
class Layout {
public:
    enum class PieceKind : std::uint8_t { Text, Break, Open, Close };

    struct Piece {
        PieceKind kind = PieceKind::Text;
        std::string text;           // Break: what stands there if the line goes on
        std::uint32_t position = 0; // Break: the place in the source of what follows it
    };

    void text(std::string_view text) {
        if (pieces_.empty() || pieces_.back().kind != PieceKind::Text) {
            pieces_.emplace_back();
        }
        pieces_.back().text += text;
    }

    void mayBreak(std::uint32_t position) { pieces_.push_back({PieceKind::Break, " ", position}); }

    void open() { pieces_.push_back({PieceKind::Open}); }

    void close() { pieces_.push_back({PieceKind::Close}); }

    [[nodiscard]] const std::vector<Piece>& pieces() const { return pieces_; }

    [[nodiscard]] std::string onOneLine() const {
        std::string line;
        for (const Piece& piece : pieces_) {
            line += piece.text;
        }
        return line;
    }

private:
    std::vector<Piece> pieces_;
};

} // namespace zrule::lang
