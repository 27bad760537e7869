<!-- The styles of the report's blocks. Report Text states everything and is based on nothing, so that
     a form's Normal style and document defaults cannot reach the others. -->
<w:styles {namespaces}>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportText">
    <w:name w:val="Report Text"/>
    <w:qFormat/>
    <w:pPr>
      <w:widowControl/>
      <w:autoSpaceDE/>
      <w:autoSpaceDN/>
      <w:snapToGrid w:val="0"/>
      <w:spacing w:before="0" w:after="{after}" w:line="{line}" w:lineRule="{line_rule}"/>
      <w:ind w:left="0" w:leftChars="0" w:right="0" w:rightChars="0" w:firstLine="0" w:firstLineChars="0"/>
      <w:jc w:val="{justify}"/>
    </w:pPr>
    <w:rPr>
      <w:rFonts w:ascii="{font}" w:hAnsi="{font}" w:eastAsia="{chinese_font}" w:cs="{font}"/>
      <w:b w:val="0"/>
      <w:i w:val="0"/>
      <w:color w:val="auto"/>
      <w:sz w:val="{size}"/>
      <w:szCs w:val="{size}"/>
      <w:lang w:val="en-GB" w:eastAsia="zh-CN"/>
    </w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportBody">
    <w:name w:val="Report Body"/>
    <w:basedOn w:val="ReportText"/>
    <w:qFormat/>
    <w:pPr>
      <w:ind w:firstLine="{indent}" w:firstLineChars="{indent_chars}"/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportKeywords">
    <w:name w:val="Report Keywords"/>
    <w:basedOn w:val="ReportText"/>
    <w:qFormat/>
    <w:pPr>
      <w:spacing w:before="120" w:after="{after}" w:line="{line}" w:lineRule="{line_rule}"/>
      <w:jc w:val="left"/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportList">
    <w:name w:val="Report List"/>
    <w:basedOn w:val="ReportText"/>
    <w:qFormat/>
    <w:pPr>
      <w:spacing w:before="0" w:after="{list_after}" w:line="{line}" w:lineRule="{line_rule}"/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportQuote">
    <w:name w:val="Report Quote"/>
    <w:basedOn w:val="ReportText"/>
    <w:qFormat/>
    <w:pPr>
      <w:pBdr><w:left w:val="single" w:sz="18" w:space="8" w:color="BFBFBF"/></w:pBdr>
      <w:spacing w:before="60" w:after="{quote_after}" w:line="{quote_line}" w:lineRule="auto"/>
    </w:pPr>
    <w:rPr>
      <w:color w:val="404040"/>
    </w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Heading1">
    <w:name w:val="heading 1"/>
    <w:basedOn w:val="ReportText"/>
    <w:next w:val="ReportBody"/>
    <w:qFormat/>
    <w:pPr>
      <w:keepNext/>
      <w:keepLines/>
      <w:spacing w:before="320" w:after="140" w:line="240" w:lineRule="auto"/>
      <w:jc w:val="left"/>
      <w:outlineLvl w:val="0"/>
    </w:pPr>
    <w:rPr>
      <w:rFonts w:ascii="{heading_font}" w:hAnsi="{heading_font}" w:eastAsia="{chinese_heading_font}" w:cs="{heading_font}"/>
      <w:b/>
      <w:color w:val="{accent}"/>
      <w:sz w:val="{heading1_size}"/>
      <w:szCs w:val="{heading1_size}"/>
    </w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Heading2">
    <w:name w:val="heading 2"/>
    <w:basedOn w:val="ReportText"/>
    <w:next w:val="ReportBody"/>
    <w:qFormat/>
    <w:pPr>
      <w:keepNext/>
      <w:keepLines/>
      <w:spacing w:before="220" w:after="100" w:line="240" w:lineRule="auto"/>
      <w:jc w:val="left"/>
      <w:outlineLvl w:val="1"/>
    </w:pPr>
    <w:rPr>
      <w:rFonts w:ascii="{heading_font}" w:hAnsi="{heading_font}" w:eastAsia="{chinese_heading_font}" w:cs="{heading_font}"/>
      <w:b/>
      <w:color w:val="{accent}"/>
      <w:sz w:val="{heading2_size}"/>
      <w:szCs w:val="{heading2_size}"/>
    </w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Heading3">
    <w:name w:val="heading 3"/>
    <w:basedOn w:val="ReportText"/>
    <w:next w:val="ReportBody"/>
    <w:qFormat/>
    <w:pPr>
      <w:keepNext/>
      <w:keepLines/>
      <w:spacing w:before="160" w:after="80" w:line="240" w:lineRule="auto"/>
      <w:jc w:val="left"/>
      <w:outlineLvl w:val="2"/>
    </w:pPr>
    <w:rPr>
      <w:rFonts w:ascii="{heading_font}" w:hAnsi="{heading_font}" w:eastAsia="{chinese_heading_font}" w:cs="{heading_font}"/>
      <w:b/>
      <w:color w:val="{accent}"/>
      <w:sz w:val="{heading3_size}"/>
      <w:szCs w:val="{heading3_size}"/>
    </w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Heading4">
    <w:name w:val="heading 4"/>
    <w:basedOn w:val="ReportText"/>
    <w:next w:val="ReportBody"/>
    <w:qFormat/>
    <w:pPr>
      <w:keepNext/>
      <w:keepLines/>
      <w:spacing w:before="120" w:after="60" w:line="240" w:lineRule="auto"/>
      <w:jc w:val="left"/>
      <w:outlineLvl w:val="3"/>
    </w:pPr>
    <w:rPr>
      <w:rFonts w:ascii="{heading_font}" w:hAnsi="{heading_font}" w:eastAsia="{chinese_heading_font}" w:cs="{heading_font}"/>
      <w:b/>
      <w:color w:val="{accent}"/>
      <w:sz w:val="{heading4_size}"/>
      <w:szCs w:val="{heading4_size}"/>
    </w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Caption">
    <w:name w:val="caption"/>
    <w:basedOn w:val="ReportText"/>
    <w:next w:val="ReportBody"/>
    <w:qFormat/>
    <w:pPr>
      <w:keepLines/>
      <w:spacing w:before="60" w:after="160" w:line="240" w:lineRule="auto"/>
      <w:jc w:val="center"/>
    </w:pPr>
    <w:rPr>
      <w:sz w:val="{caption_size}"/>
      <w:szCs w:val="{caption_size}"/>
    </w:rPr>
  </w:style>
  <w:style w:type="character" w:customStyle="1" w:styleId="ReportCaptionLabel">
    <w:name w:val="Report Caption Label"/>
    <w:qFormat/>
    <w:rPr>
      <w:rFonts w:ascii="{heading_font}" w:hAnsi="{heading_font}" w:eastAsia="{chinese_heading_font}" w:cs="{heading_font}"/>
      <w:b w:val="{small_bold}"/>
      <w:color w:val="{accent}"/>
    </w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportFigure">
    <w:name w:val="Report Figure"/>
    <w:basedOn w:val="ReportText"/>
    <w:qFormat/>
    <w:pPr>
      <w:spacing w:before="180" w:after="0" w:line="240" w:lineRule="auto"/>
      <w:jc w:val="center"/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportEquation">
    <w:name w:val="Report Equation"/>
    <w:basedOn w:val="ReportText"/>
    <w:qFormat/>
    <w:pPr>
      <w:spacing w:before="{equation_before}" w:after="{equation_after}" w:line="240" w:lineRule="auto"/>
      <w:jc w:val="center"/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportTable">
    <w:name w:val="Report Table"/>
    <w:basedOn w:val="ReportText"/>
    <w:qFormat/>
    <w:pPr>
      <w:spacing w:before="40" w:after="40" w:line="240" w:lineRule="auto"/>
      <w:jc w:val="left"/>
    </w:pPr>
    <w:rPr>
      <w:sz w:val="{table_size}"/>
      <w:szCs w:val="{table_size}"/>
    </w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportTableHeading">
    <w:name w:val="Report Table Heading"/>
    <w:basedOn w:val="ReportTable"/>
    <w:qFormat/>
    <w:rPr>
      <w:rFonts w:eastAsia="{chinese_heading_font}"/>
      <w:b w:val="{small_bold}"/>
    </w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportTableNote">
    <w:name w:val="Report Table Note"/>
    <w:basedOn w:val="ReportText"/>
    <w:qFormat/>
    <w:pPr>
      <w:keepLines/>
      <w:spacing w:before="60" w:after="160" w:line="240" w:lineRule="auto"/>
    </w:pPr>
    <w:rPr>
      <w:sz w:val="{note_size}"/>
      <w:szCs w:val="{note_size}"/>
    </w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportGap">
    <w:name w:val="Report Gap"/>
    <w:basedOn w:val="ReportText"/>
    <w:qFormat/>
    <w:pPr>
      <w:spacing w:before="0" w:after="0" w:line="160" w:lineRule="exact"/>
    </w:pPr>
    <w:rPr>
      <w:sz w:val="2"/>
      <w:szCs w:val="2"/>
    </w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportSource">
    <w:name w:val="Report Source"/>
    <w:basedOn w:val="ReportText"/>
    <w:qFormat/>
    <w:pPr>
      <w:keepLines/>
      <w:spacing w:before="0" w:after="60" w:line="{small_line}" w:lineRule="{line_rule}"/>
      <w:jc w:val="left"/>
    </w:pPr>
    <w:rPr>
      <w:sz w:val="{caption_size}"/>
      <w:szCs w:val="{caption_size}"/>
    </w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportCode">
    <w:name w:val="Report Code"/>
    <w:basedOn w:val="ReportText"/>
    <w:qFormat/>
    <w:pPr>
      <w:pBdr>
        <w:top w:val="single" w:sz="4" w:space="4" w:color="D9D9D9"/>
        <w:left w:val="single" w:sz="4" w:space="4" w:color="D9D9D9"/>
        <w:bottom w:val="single" w:sz="4" w:space="4" w:color="D9D9D9"/>
        <w:right w:val="single" w:sz="4" w:space="4" w:color="D9D9D9"/>
      </w:pBdr>
      <w:shd w:val="clear" w:color="auto" w:fill="F7F7F7"/>
      <w:autoSpaceDE w:val="0"/>
      <w:autoSpaceDN w:val="0"/>
      <w:spacing w:before="120" w:after="160" w:line="240" w:lineRule="auto"/>
      <w:contextualSpacing/>
      <w:jc w:val="left"/>
    </w:pPr>
    <w:rPr>
      <w:rFonts w:ascii="{code_font}" w:hAnsi="{code_font}" w:eastAsia="{chinese_font}" w:cs="{code_font}"/>
      <w:noProof/>
      <w:sz w:val="{code_size}"/>
      <w:szCs w:val="{code_size}"/>
    </w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:customStyle="1" w:styleId="ReportCodeOutput">
    <w:name w:val="Report Code Output"/>
    <w:basedOn w:val="ReportCode"/>
    <w:qFormat/>
    <w:pPr>
      <w:pBdr>
        <w:top w:val="nil"/>
        <w:left w:val="single" w:sz="12" w:space="4" w:color="BFBFBF"/>
        <w:bottom w:val="nil"/>
        <w:right w:val="nil"/>
      </w:pBdr>
      <w:shd w:val="clear" w:color="auto" w:fill="FFFFFF"/>
    </w:pPr>
  </w:style>
  <w:style w:type="character" w:customStyle="1" w:styleId="ReportVerbatim">
    <w:name w:val="Report Verbatim"/>
    <w:qFormat/>
    <w:rPr>
      <w:rFonts w:ascii="{code_font}" w:hAnsi="{code_font}" w:eastAsia="{chinese_font}" w:cs="{code_font}"/>
      <w:noProof/>
    </w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="FootnoteText">
    <w:name w:val="footnote text"/>
    <w:basedOn w:val="ReportText"/>
    <w:pPr>
      <w:spacing w:before="0" w:after="40" w:line="240" w:lineRule="auto"/>
      <w:jc w:val="left"/>
    </w:pPr>
    <w:rPr>
      <w:sz w:val="{note_size}"/>
      <w:szCs w:val="{note_size}"/>
    </w:rPr>
  </w:style>
  <w:style w:type="character" w:styleId="FootnoteReference">
    <w:name w:val="footnote reference"/>
    <w:rPr>
      <w:vertAlign w:val="superscript"/>
    </w:rPr>
  </w:style>
  <w:style w:type="character" w:styleId="Hyperlink">
    <w:name w:val="Hyperlink"/>
    <w:qFormat/>
    <w:rPr>
      <w:color w:val="{link_colour}"/>
      <w:u w:val="single"/>
    </w:rPr>
  </w:style>
</w:styles>
