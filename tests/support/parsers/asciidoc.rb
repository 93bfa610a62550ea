# Converts each document to HTML, without the words that Asciidoctor itself would add.
require 'asciidoctor'
require 'asciidoctor/extensions'
require 'json'

class OnlyWhatIsWritten < Asciidoctor::Converter.for('html5')
  register_for 'html5'

  def convert_inline_anchor(node)
    node.type == :xref && !node.text ? "<code>#{node.target}</code>" : super
  end

  def convert_inline_quoted(node)
    %i[asciimath latexmath].include?(node.type) ? "<code>#{node.text}</code>" : super
  end

  def convert_stem(node) = "<pre>#{node.content}</pre>"
  def convert_image(node) = super(without_made_up_alt(node))
  def convert_inline_image(node) = super(without_made_up_alt(node))

  def without_made_up_alt(node)
    node.set_attr('alt', '') if node.attr?('default-alt') || (node.inline? && node.type == 'icon')
    node
  end
end

Asciidoctor::Extensions.register { include_processor { process {} } }
Asciidoctor::LoggerManager.logger = Asciidoctor::NullLogger.new
UNSET = %w[toc sectids icons source-highlighter table-caption figure-caption example-caption appendix-caption].freeze
SET = { 'showtitle' => '', 'experimental' => '', 'doctype' => 'book', 'attribute-missing' => 'drop' }.freeze
ATTRIBUTES = UNSET.to_h { |name| [name, nil] }.merge(SET)

$stdin.each_line do |line|
  document = Asciidoctor.load(JSON.parse(line), safe: :secure, attributes: ATTRIBUTES)
  description = document.apply_subs(document.attr('description', ''), %i[quotes macros])
  puts JSON.generate("<p>#{description}</p>#{document.convert}", ascii_only: true)
  $stdout.flush
end
