#include "ptx/parse/parser.h"

#include <algorithm>

#include "ptx/parse/narrow_long.h"
#include "ptx/parse/operands.h"
#include "ptx/parse/variables.h"

namespace wg::ptx {
namespace {

class Parser {
public:
    explicit Parser(std::string_view text) : lexer_(text) {}

    Module parse() {
        while (!lexer_.is(Token::Kind::end)) parse_top_level();
        return std::move(module_);
    }

private:
    using Position = std::array<int, 3>;  // file, line and column

    int parse_small_count() { return static_cast<int>(std::min<uint64_t>(parse_count(lexer_), INT32_MAX)); }

    void parse_top_level() {
        const int line = lexer_.peek().line;
        if (lexer_.accept(".file")) {
            const int number = parse_small_count();
            module_.files[number] = unquoted(lexer_.expect(Token::Kind::string, "a file's name"));
            lexer_.skip_line(line);
        } else if (lexer_.is(".version") || lexer_.is(".target") || lexer_.is(".address_size")) {
            lexer_.skip_line(line);
        } else if (lexer_.accept(".section")) {
            parse_section(module_.sections[std::string(lexer_.next().text)]);
        } else if (lexer_.accept(".pragma")) {
            lexer_.skip_past(";");
        } else {
            parse_definition();
        }
    }

    void parse_section(Section& section) {
        lexer_.expect("{");
        int bytes = 1;
        while (!lexer_.accept("}")) {
            const Token token = lexer_.peek();
            if (const auto type =
                    type_named(token.text.substr(token.text.starts_with('.') ? 1 : token.text.size()))) {
                bytes = std::min(type->bytes, 8);
                lexer_.next();
                continue;
            }
            uint64_t value = 0;
            if (token.kind == Token::Kind::number) {
                value = parse_count(lexer_);
            } else if (lexer_.next().kind == Token::Kind::symbol || lexer_.accept(":")) {
                continue;
            } else {
                section.names[section.bytes.size()] = token.text;
                if (lexer_.accept("+")) value = parse_count(lexer_);
                if (lexer_.accept("-")) lexer_.next();
            }
            for (int byte = 0; byte < bytes; ++byte)
                section.bytes.push_back(static_cast<uint8_t>(value >> 8 * byte));
        }
    }

    void parse_definition() {
        const bool is_extern = lexer_.accept(".extern");
        const bool is_visible =
            lexer_.accept(".visible") || lexer_.accept(".weak") || lexer_.accept(".common");
        if (lexer_.is(".entry") || lexer_.is(".func")) {
            function_ = {.is_kernel = lexer_.next().text == ".entry", .is_visible = is_visible};
            parse_function();
            return;
        }
        for (Variable& variable : parse_variables(lexer_, false)) {
            variable.is_extern = is_extern;
            variable.is_visible = is_visible;
            module_.variables.push_back(std::move(variable));
        }
        lexer_.expect(";");
    }

    void declare(std::string_view name, const Symbol& symbol) {
        function_.scopes[scope_].symbols.insert_or_assign(std::string(name), symbol);
    }

    void declare_variables(bool is_parameter) {
        for (Variable& variable : parse_variables(lexer_, is_parameter)) {
            declare(variable.name, {Symbol::Kind::variable, function_.variables.size()});
            function_.variables.push_back(std::move(variable));
        }
    }

    size_t parse_parameters() {
        size_t count = 0;
        if (!lexer_.accept("(")) return count;
        for (; !lexer_.accept(")"); ++count) {
            if (count > 0) lexer_.expect(",");
            declare_variables(true);
        }
        return count;
    }

    void parse_function() {
        function_.scopes.emplace_back();
        scope_ = 0;
        location_ = -1;
        function_.result_count = function_.is_kernel ? 0 : parse_parameters();
        function_.name = lexer_.expect(Token::Kind::word, "a function's name");
        function_.parameter_count = parse_parameters();
        while (lexer_.is(Token::Kind::directive)) parse_tuning_directive();
        if (lexer_.accept(";")) return;
        lexer_.expect("{");
        while (scope_ >= 0) parse_body_item();
        module_.functions.push_back(std::move(function_));
    }

    void parse_tuning_directive() {
        const std::string_view name = lexer_.next().text;
        if (name == ".pragma") return lexer_.skip_past(";");
        uint64_t product = 1;
        while (lexer_.is(Token::Kind::number)) {
            product *= parse_count(lexer_);
            lexer_.accept(",");
        }
        if (name == ".maxntid" || name == ".reqntid") function_.most_threads = product;
        if (name == ".reqnctapercluster" && product > 1) function_.needs_clusters = true;
    }

    void parse_body_item() {
        constexpr int deepest_scope = 64;
        if (lexer_.accept("{")) {
            if (++depth_ > deepest_scope) lexer_.fail("braces are nested too deeply");
            function_.scopes.push_back({.parent = scope_});
            scope_ = static_cast<int>(function_.scopes.size() - 1);
        } else if (lexer_.accept("}")) {
            depth_ = std::max(depth_ - 1, 0);
            scope_ = function_.scopes[scope_].parent;
        } else if (lexer_.accept(".loc")) {
            parse_location();
        } else if (lexer_.accept(".reg")) {
            parse_registers();
        } else if (starts_variable(lexer_)) {
            declare_variables(false);
            lexer_.expect(";");
        } else if (lexer_.is(Token::Kind::directive) || lexer_.is(";")) {
            lexer_.skip_past(";");
        } else {
            parse_statement();
        }
    }

    Position parse_position() { return {parse_small_count(), parse_small_count(), parse_small_count()}; }

    // A call's position is always given by an earlier .loc, which may be inlined too.
    void parse_location() {
        const Position position = parse_position();
        Location location{position[0], position[1]};
        while (lexer_.accept(",")) {
            if (!lexer_.accept("inlined_at")) {
                lexer_.expect("function_name");
                parse_operand(lexer_);
                continue;
            }
            const Position call = parse_position();
            if (!latest_.contains(call)) add_location(call, {call[0], call[1]});
            location.inlined_at = latest_[call];
        }
        // Line 0 marks code that the compiler merged or made up.
        if (location.line > 0) location_ = add_location(position, location);
    }

    int add_location(const Position& position, const Location& location) {
        module_.locations.push_back(location);
        return latest_[position] = static_cast<int>(module_.locations.size() - 1);
    }

    // Vector registers stay undeclared, so an instruction that uses one is refused.
    void parse_registers() {
        const auto type = type_named(lexer_.expect(Token::Kind::directive, "a type").substr(1));
        if (!type) return lexer_.skip_past(";");
        do {
            const std::string_view name = lexer_.expect(Token::Kind::word, "a register's name");
            Symbol symbol{Symbol::Kind::one_register, static_cast<size_t>(type->bytes)};
            if (!lexer_.accept("<")) {
                declare(name, symbol);
                continue;
            }
            symbol.kind = Symbol::Kind::registers;
            symbol.count = parse_count(lexer_);
            lexer_.expect(">");
            declare(std::string(name) + "<>", symbol);
        } while (lexer_.accept(","));
        lexer_.expect(";");
    }

    void parse_label(std::string_view name) {
        if (!lexer_.accept(".branchtargets"))
            return declare(name, {Symbol::Kind::label, function_.statements.size()});
        declare(name, {Symbol::Kind::targets, function_.target_lists.size()});
        std::vector<std::string>& targets = function_.target_lists.emplace_back();
        do {
            targets.emplace_back(lexer_.expect(Token::Kind::word, "a label"));
        } while (lexer_.accept(","));
        lexer_.expect(";");
    }

    void parse_statement() {
        Statement statement{.scope = scope_, .location = location_};
        if (lexer_.accept("@")) {
            const bool is_negated = lexer_.accept("!");
            statement.guard = {Operand::Kind::name, is_negated,
                               std::string(lexer_.expect(Token::Kind::word, "a predicate"))};
        }
        std::string_view word = lexer_.expect(Token::Kind::word, "an instruction");
        if (lexer_.accept(":")) return parse_label(word);
        statement.opcode = word.substr(0, word.find('.'));
        while (word.find('.') != std::string_view::npos) {
            word.remove_prefix(word.find('.') + 1);
            statement.modifiers.emplace_back(word.substr(0, word.find('.')));
        }
        while (lexer_.is(Token::Kind::directive))
            statement.modifiers.emplace_back(lexer_.next().text.substr(1));
        if (!lexer_.is(";")) {
            do {
                statement.operands.push_back(parse_operand(lexer_, statement.opcode == "call"));
            } while (lexer_.accept(","));
        }
        lexer_.expect(";");
        function_.statements.push_back(std::move(statement));
    }

    Lexer lexer_;
    Module module_;
    Function function_;
    int scope_ = 0;
    int depth_ = 0;
    int location_ = -1;
    std::map<Position, int> latest_;
};

}  // namespace

std::string Statement::spelling() const {
    std::string text = opcode;
    for (const std::string& modifier : modifiers) text += "." + modifier;
    return text;
}

Module parse_module(std::string_view text) {
    Module module = Parser(text).parse();
    if (text.starts_with(narrow_long_comment)) module.sections.try_emplace(narrow_long_comment);
    return module;
}

}  // namespace wg::ptx
